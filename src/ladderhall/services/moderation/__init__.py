"""Reports, restrictions and voided matches."""
