import re
import sys

from examples import q_learning


def test_q_learning_closes_in_on_perfect_play_and_plots_it(tmp_path, monkeypatch, capsys):
    plot = tmp_path / "curve.svg"
    monkeypatch.setattr(sys, "argv", ["q_learning.py", "--rounds", "20000", "--plot", str(plot)])
    monkeypatch.setattr(q_learning, "CHECKPOINTS", 2)  # The first and the last.
    q_learning.main()
    first, last = map(float, re.findall(r"([\d.]+)% from", capsys.readouterr().out))
    # To mimic the dealer gives up 5%.
    assert 0 < last < 5 < first
    assert "<svg" in plot.read_text()
