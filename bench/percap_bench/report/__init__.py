"""Renders stored results as Markdown tables and charts. It measures nothing."""
