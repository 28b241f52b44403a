"""Write passengers.csv: scikit-learn's predictions for the made-up second file."""

from pathlib import Path

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

here = Path(__file__).parent
data = here / "../../../mlgo/datasets/data"
train = pd.read_csv(data / "made_up_passengers.csv")
new = pd.read_csv(data / "made_up_new_passengers.csv")
numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
columns = make_column_transformer(
    (numbers, ["Age", "Relatives", "Fare"]),
    (OneHotEncoder(handle_unknown="ignore"), ["Cabin", "Sex", "Port"]),
    sparse_threshold=0,
)
model = make_pipeline(columns, SVC()).fit(train, train["Survived"])
new["Survived"] = model.predict(new)
new[["PassengerId", "Survived"]].to_csv(here / "passengers.csv", index=False)
