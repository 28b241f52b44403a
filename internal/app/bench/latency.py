"""Time a change of eta on an installed GoNB kernel, beside a Println cell.

Run it with Jupyter's Python: python internal/app/bench/latency.py
"""

import json
import random
import re
import statistics
import time
from pathlib import Path
from typing import Any

from jupyter_client.manager import start_new_kernel

NOTEBOOKS = Path(__file__).resolve().parents[3] / "notebooks"
ROUNDS = 31

# Each notebook, and a piece of a later cell that trains with eta and draws.
CELLS = {
    "01_or": 'Titled("The article\'s rule")',
    "02_pima": "nb.Live(",
    "03_mnist": "nb.Live(",
}


def seconds(client: Any, code: str) -> float:
    """Run a cell, and return the time until all its output has arrived."""
    start = time.perf_counter()
    reply = client.execute_interactive(code, output_hook=lambda _: None)
    if reply["content"]["status"] != "ok":
        raise RuntimeError(reply["content"])
    return time.perf_counter() - start


def new_eta() -> str:
    """Return a value that Go's build cache has not seen."""
    return f"{random.uniform(0.1, 1):.9f}"


def measure(name: str, plain: Any) -> str:
    notebook = json.loads((NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8"))
    cells = [
        "".join(cell["source"])
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
    ]
    parameters = cells[1]
    later = next(cell for cell in cells[2:] if CELLS[name] in cell)
    kernel, client = start_new_kernel(kernel_name="gonb", cwd=str(NOTEBOOKS))
    for cell in cells:  # Every later build carries what they declare.
        seconds(client, cell)
    times = []
    for _ in range(ROUNDS):
        println = seconds(plain, f"%%\nfmt.Println({new_eta()})")
        edited, edits = re.subn(r"(?<=float64 = )[\d.]+", new_eta(), parameters)
        assert edits == 1, "the parameters cell has no eta to change"
        own = seconds(client, edited)
        both = own + seconds(client, later)
        alone = seconds(client, f"var eta = {new_eta()}\n{later}")
        times.append((println, own, alone, both))
    kernel.shutdown_kernel()
    base, *ours = (1000 * statistics.median(t) for t in zip(*times))
    figures = " | ".join(f"{t:.0f} ms, {t / base:.2f}×" for t in ours)
    return f"| `{name}` | {base:.0f} ms | {figures} |"


def main() -> None:
    kernel, plain = start_new_kernel(kernel_name="gonb")
    print("| Notebook | `Println` | Parameters cell | A later cell | Both |")
    print("|---|---|---|---|---|")
    for name in CELLS:
        print(measure(name, plain), flush=True)
    kernel.shutdown_kernel()


if __name__ == "__main__":
    main()
