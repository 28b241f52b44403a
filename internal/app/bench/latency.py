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
ROUNDS = 15

# Each notebook, and a piece of the cell that trains with eta and draws.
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


def measure(name: str, plain: Any) -> str:
    notebook = json.loads((NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8"))
    cells = [
        "".join(cell["source"])
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
    ]
    figure = next(cell for cell in cells if CELLS[name] in cell)
    kernel, client = start_new_kernel(kernel_name="gonb", cwd=str(NOTEBOOKS))
    for cell in cells[: cells.index(figure) + 1]:
        seconds(client, cell)
    times = []
    for _ in range(ROUNDS):
        eta = f"{random.uniform(0.1, 1):.9f}"  # New to Go's build cache.
        edited = re.sub(r"(eta += )[\d.]+", rf"\g<1>{eta}", cells[1], count=1)
        println = seconds(plain, f"%%\nfmt.Println({eta})")
        one = seconds(client, f"var eta = {eta}1\n{figure}")
        times.append((println, one, seconds(client, edited) + seconds(client, figure)))
    kernel.shutdown_kernel()
    base, one, two = (1000 * statistics.median(t) for t in zip(*times))
    return (
        f"| `{name}` | {base:.0f} ms | {one:.0f} ms, {one / base:.2f}× "
        f"| {two:.0f} ms, {two / base:.2f}× |"
    )


def main() -> None:
    kernel, plain = start_new_kernel(kernel_name="gonb")
    print("| Notebook | `Println` | One cell | Two cells |")
    print("|---|---|---|---|")
    for name in CELLS:
        print(measure(name, plain), flush=True)
    kernel.shutdown_kernel()


if __name__ == "__main__":
    main()
