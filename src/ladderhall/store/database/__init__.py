"""Connections, transactions and statements, the same on SQLite and PostgreSQL."""
