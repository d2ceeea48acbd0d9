"""Sends webhooks and Web Push notifications."""
