"""Many tables under one organiser."""
