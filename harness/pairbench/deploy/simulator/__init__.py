"""A simulated nRF9160 behind a simulated debug probe, for the real OpenOCD to drive.

It follows the same documents as the driver does, so it tests the harness, not the silicon.
"""
