"""What lets one adult run the site from its pages: the first start, and backups."""
