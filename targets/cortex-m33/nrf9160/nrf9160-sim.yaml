description: A simulated nRF9160, driven by OpenOCD
extends: nrf9160
simulated: true
