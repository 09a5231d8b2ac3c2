"""gpiozero's own RPi.GPIO pin factory, on a simulated Pi. Import this only once RPi.GPIO is the simulator."""

from gpiozero.pins import rpigpio


class SimulatedFactory(rpigpio.RPiGPIOFactory):  # type: ignore[misc]
    """Takes the Pi's model from the simulator, where its base class would read the device tree."""

    def _get_revision(self) -> int:
        return int(rpigpio.GPIO.RPI_INFO["REVISION"], 16)
