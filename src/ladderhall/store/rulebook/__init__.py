"""The rules under which stored play took place."""
