"""The finding format. finding.py holds claims, figures of claims, and a protocol."""
