"""All that needs Numba. Only a long row loads it: see `gate.for_fastest_path`."""
