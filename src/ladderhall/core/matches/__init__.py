"""A match's record, and the table that plays a hosted one."""
