"""Reports, sanctions, the log, and the admin."""
