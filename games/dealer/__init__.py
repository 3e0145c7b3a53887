"""Holds each table's secret, and gives out one card at a time. Other apps use `dealing` alone."""
