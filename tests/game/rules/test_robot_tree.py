from game.rules import robot_tree as module
from learning.trees.exports import export


def test_the_tree_that_the_build_saves_is_the_one_that_is_grown(tmp_path, monkeypatch):
    def shown(tree):
        nodes = [(n.question, [*n.counts.items()], n.impurity, n.gain) for n in tree.nodes()]
        return tree, tree.settings, nodes

    grown = module.robot_tree()
    monkeypatch.setattr(module, "SAVED", tmp_path / "tree.json")
    module.SAVED.write_text(export(grown, "json"), encoding="utf-8")
    assert shown(module.robot_tree()) == shown(grown)
    assert grown.leaf_count == 27
