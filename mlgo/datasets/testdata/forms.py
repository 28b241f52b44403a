"""Write one small made-up table into forms/, with the programs that users save theirs with."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import io, sparse
from sklearn.datasets import dump_svmlight_file


def main() -> None:
    """Write every form. The same table is spelled out in forms_test.go."""
    out = Path(__file__).parent / "forms"
    x = np.array(
        [[1.5, 0, -2], [0, 0.25, 3], [4, 0, 0], [2.5, 1, 7], [0, 0, 0.5], [-1, 6.75, 1]]
    )
    y = np.array([1, 2, 1, 3, 2, 3])
    text = np.array(["one", "二", "one", "three", "二", "three"])

    io.savemat(out / "plain.mat", {"X": x, "Y": y[:, None]})
    io.savemat(
        out / "compressed.mat", {"X": x, "Y": y.astype(np.uint8)}, do_compression=True
    )
    io.savemat(
        out / "single.mat", {"fea": x.astype(np.float32), "gnd": y.astype(np.int16)}
    )
    io.savemat(out / "sparse.mat", {"X": sparse.csc_matrix(x), "Y": y.astype(float)})
    io.savemat(out / "columns.mat", {"data": x.T, "Y_standard": y.astype(np.uint64)})
    io.savemat(
        out / "clutter.mat",
        {"s": {"a": 1}, "z": x * 1j, "X": x, "note": "hello", "k": 3, "Y": y},
    )
    io.savemat(out / "text_chars.mat", {"X": x, "Y": text})
    io.savemat(
        out / "text_cells.mat", {"X": x, "Y": text.astype(object)}, do_compression=True
    )
    np.save(out / "table.npy", np.c_[x, y])
    np.save(out / "fortran_big.npy", np.asfortranarray(np.c_[x, y]).astype(">f4"))
    np.savez(out / "plain.npz", X=x, y=y)
    np.savez_compressed(
        out / "text.npz",
        data=x.astype(np.float16),
        target=text,
        feature_names=["a", "b", "c"],
    )
    np.savetxt(out / "savetxt.txt", np.c_[x, y], header="a b c label")
    dump_svmlight_file(x, y, str(out / "one_based.svm"), zero_based=False)
    dump_svmlight_file(x, y, str(out / "zero_based.svm"), comment="made up")

    frame = pd.DataFrame(x, columns=["a", "b", "c"]).assign(label=y)
    frame.to_csv(out / "index.csv")
    frame.to_csv(out / "german.csv", sep=";", decimal=",", index=False)
    frame.to_csv(out / "utf16.tsv", sep="\t", encoding="utf-16", index=False)
    pd.DataFrame(np.c_[x, y]).to_csv(out / "numbered.csv", index=False)
    frame.to_excel(out / "index.xlsx")
    frame.assign(label=text).to_excel(
        out / "text_offset.xlsx", index=False, startrow=2, startcol=1
    )

    pictures = np.arange(2 * 3 * 4).reshape(4, 2, 3)
    io.savemat(
        out.parent / "stack.mat",
        {"images": pictures.transpose(1, 2, 0), "labels": [0, 1, 0, 1]},
    )
    np.savez(
        out.parent / "stack.npz",
        images=pictures.astype(np.uint8),
        labels=[False, True, False, True],
    )
    np.savez(out.parent / "objects.npz", X=x, y=text.astype(object))


if __name__ == "__main__":
    main()
