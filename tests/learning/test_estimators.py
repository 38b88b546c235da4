import pickle
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from learning import ForestClassifier, ForestRegressor, InputError, TreeClassifier, TreeRegressor

ROOT = Path(__file__).parents[2]
ALL = [
    TreeClassifier(),
    TreeRegressor(),
    ForestClassifier(n_estimators=5),
    ForestRegressor(n_estimators=5),
]


def visits():
    frame = pd.DataFrame(
        {
            "Id": range(1, 41),
            "town": ["Ely", "Rye", pd.NA, "Wells"] * 10,
            "grade": pd.Categorical([1, 2] * 20),
            "member": pd.array([True, False, None, True, False] * 8, dtype="boolean"),
            "day": pd.date_range("2024-05-01", periods=40),
            "spend": pd.array([3.5, None, 7, 1, 2, 9, 4, 4] * 5, dtype="Float64"),
        }
    )
    return frame, np.where(frame.day >= "2024-05-20", "late", np.where(frame.grade == 1, "NA", "a"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", ALL, ids=repr)
def test_only_the_checks_that_the_manual_lists_fail(estimator):
    check_estimator(estimator, legacy=False)
    failed = {
        r["check_name"] for r in check_estimator(estimator, on_fail=None) if r["status"] == "failed"
    }
    manual = (ROOT / "docs/notebooks.md").read_text(encoding="utf-8")
    assert failed == {word for word in manual.split("`") if word.startswith("check_")} - {
        "check_estimator"
    }


def test_a_frame_needs_no_encoding_and_its_columns_are_matched_by_name():
    X, y = visits()
    model = TreeClassifier().fit(X, y)
    assert list(model.classes_) == ["NA", "a", "late"]
    for rows in (X, X[X.columns[::-1]], X.to_dict("records"), X.to_dict("list"), X.to_numpy()):
        assert list(model.predict(rows)) == list(y)
    used = dict(zip(model.feature_names_in_, model.feature_importances_, strict=True))
    assert {name for name, share in used.items() if share} == {"grade", "day"}
    assert list(used) == list(X.columns)
    with pytest.raises(InputError, match="day"):
        model.predict(X.drop(columns="day"))


def test_shares_and_importances_are_scikit_learn_s():
    X, y = load_wine(return_X_y=True)
    ours, theirs = (
        kind(max_depth=2).fit(X, y) for kind in (TreeClassifier, DecisionTreeClassifier)
    )
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.score(X, y) == theirs.score(X, y)


@pytest.mark.parametrize(
    "params", [{"ccp_alpha": 90.0}, {"max_leaf_nodes": 7}, {"min_samples_leaf": 30}]
)
def test_a_regressor_s_parameters_mean_what_scikit_learn_s_do(params):
    X, y = load_diabetes(return_X_y=True)
    ours, theirs = (kind(**params).fit(X, y) for kind in (TreeRegressor, DecisionTreeRegressor))
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


@pytest.mark.parametrize("estimator", ALL, ids=repr)
def test_it_works_in_a_pipeline_a_search_and_several_processes(estimator):
    X, y = load_wine(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), estimator)
    scores = cross_val_score(pipeline, X, y, cv=2)
    assert list(cross_val_score(pipeline, X, y, cv=2, n_jobs=2)) == list(scores)
    order = np.random.default_rng(0).permutation(len(y))
    search = GridSearchCV(estimator, {"max_depth": [0, 3]}, cv=2).fit(X[order], y[order])
    assert search.best_params_ == {"max_depth": 3}
    best = search.best_estimator_
    assert list(pickle.loads(pickle.dumps(best)).predict(X)) == list(best.predict(X))
    assert not hasattr(clone(best), "n_features_in_")


def test_a_forest_s_shares_are_its_votes():
    X, y = visits()
    forest = ForestClassifier(n_estimators=7, oob_score=True).fit(X, y)
    shares = forest.predict_proba(X)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert (shares * 7) == pytest.approx((shares * 7).round())
    named = [list(forest.classes_).index(label) for label in forest.predict(X)]
    assert list(shares[range(len(y)), named]) == list(shares.max(axis=1))
    assert 0.5 < forest.oob_score_ <= 1


def test_it_needs_no_numpy_pandas_or_scikit_learn():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'pandas', 'sklearn']))\n"
        "from learning import TreeClassifier\n"
        "model = TreeClassifier().fit([{'mass': 1}, {'mass': 9}], ['small', 'big'])\n"
        "assert model.predict([{'mass': 8}]) == ['big']\n"
        "assert model.predict_proba([[2]]) == [[0, 1]]"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_the_example_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "docs/example.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = [{kind for out in cell.outputs for kind in out.get("data", ())} for cell in code]
    assert sum(bool(kinds & {"image/svg+xml", "text/html"}) for kinds in shown) >= 5
