"""Do one of the benchmark's tasks with a Python library. See doc.go."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import Perceptron
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

Array = NDArray[np.float64]
Task = dict[str, Any]


def timed[T](task: Task, work: Callable[[], T]) -> tuple[T, float]:
    """Return the best time of up to 20 runs, with none begun after 6 seconds."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        value = work()
        times.append(time.perf_counter() - start)
        if task["Once"] or len(times) == 20 or sum(times) >= 6:
            return value, min(times)
        del value


def read(base: str) -> tuple[Array, Array]:
    y = np.fromfile(base + ".y")
    return np.fromfile(base + ".x").reshape(len(y), -1), y


def laplace(sigma: float) -> Callable[[Array, Array], Array]:
    """Return the kernel as one matrix product and operations in place."""

    def kernel(a: Array, b: Array) -> Array:
        k: Array = a @ b.T
        k *= -2
        k += np.einsum("ij,ij->i", a, a)[:, None]
        k += np.einsum("ij,ij->i", b, b)
        np.sqrt(np.maximum(k, 0, out=k), out=k)
        k /= -sigma
        return np.exp(k, out=k)

    return kernel


def classifier(task: Task) -> Any:
    kernel = laplace(task["Sigmas"][0]) if task["Sigmas"] else task["Kernel"]
    if task["Who"] == "intelex":
        from sklearnex.svm import SVC as IntelSVC

        return IntelSVC(kernel=kernel, cache_size=1024)
    return SVC(kernel=kernel, cache_size=1024)


def do(task: Task) -> dict[str, Any]:
    if task["Kind"] == "csv":
        frame, seconds = timed(task, lambda: pd.read_csv(task["Dir"] + "/train.csv"))
        return {"Fit": seconds, "Answers": [float(frame.to_numpy()[:, 1:].sum())]}
    x, y = read(task["Dir"] + "/train")
    test, _ = read(task["Dir"] + "/test")
    if task["Kind"] == "product":
        product, seconds = timed(task, lambda: x @ test.T)
        return {"Fit": seconds, "Answers": product[17].tolist()}
    if task["Kind"] == "perceptron":
        rule = Perceptron(max_iter=20, tol=None, shuffle=False, n_jobs=-1)
        return {"Fit": timed(task, lambda: rule.fit(x, y))[1]}
    if task["Kind"] == "sweep":
        grid = {"gamma": [1 / (2 * sigma**2) for sigma in task["Sigmas"]]}
        search = GridSearchCV(SVC(), grid, cv=5, n_jobs=-1, refit=False)
        _, seconds = timed(task, lambda: search.fit(x, y))
        means = search.cv_results_["mean_test_score"]
        return {"Fit": seconds, "Answers": means.tolist()}
    model = classifier(task)
    _, fit = timed(task, lambda: model.fit(x, y))
    predicted, predict = timed(task, lambda: model.predict(test))
    return {"Fit": fit, "Predict": predict, "Answers": predicted.tolist()}


if __name__ == "__main__":
    json.dump(do(json.loads(sys.argv[1])), sys.stdout)
