"""A few steps of training, on a few charts."""

import subprocess
import sys

import numpy as np
import onnxruntime
import pytest
import torch
from conftest import ROOT

from training import encoder, fitting


def run(module, *arguments):
    subprocess.run([sys.executable, "-m", f"training.{module}", *map(str, arguments)], cwd=ROOT, check=True)


def trained(checkpoint, steps=8, stopped_at=None):
    def loss_at(step):
        if step == stopped_at:
            raise InterruptedError
        return model(torch.randn(4, 3)).square().mean()

    fitting.start(threads=1)
    model = torch.nn.Linear(3, 2)
    fitting.fit(model, loss_at, fitting.Schedule({"": 0.1}, warm_up=2), steps, checkpoint)
    return model.weight


def test_a_run_that_is_stopped_goes_on_to_the_same_weights(tmp_path):
    with pytest.raises(InterruptedError):
        trained(tmp_path / "stopped.pt", stopped_at=5)
    # It would stop again if it took a step that is done.
    assert torch.equal(trained(tmp_path / "stopped.pt", stopped_at=4), trained(tmp_path / "whole.pt"))


def test_an_untrained_network_is_not_exported(tmp_path):
    with pytest.raises(SystemExit, match="untrained"):
        trained(tmp_path / "none.pt", steps=0)


@pytest.mark.parametrize("stride", [1, 2])
def test_the_quick_depthwise_convolution_has_the_same_gradients(stride):
    torch.manual_seed(0)
    convolution = torch.nn.Conv2d(6, 6, 5, stride, 2, groups=6, bias=False)
    features = torch.rand(2, 6, 9, 12, requires_grad=True)

    def gradients():
        return torch.autograd.grad(convolution(features).square().sum(), [features, convolution.weight])

    with encoder.quickened(convolution):
        quick = gradients()
    torch.testing.assert_close(quick, gradients(), atol=1e-4, rtol=1e-4)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    run("generate", "--count=3", "--out", folder / "charts")
    return folder


@pytest.mark.parametrize("name", ["detector", "layout", "recogniser"])
def test_a_new_network_can_stand_in_for_the_committed_one(data, tmp_path, name):
    new = tmp_path / "new.onnx"
    run(name, "--steps=3", "--charts", data / "charts", "--checkpoint", tmp_path / "new.pt", "--out", new)
    ours, committed = (onnxruntime.InferenceSession(path) for path in (new, ROOT / "models" / f"{name}.onnx"))
    shape = [1, committed.get_inputs()[0].shape[1], 480, 160]
    planes = {"input": np.random.default_rng(0).random(shape, np.float32)}
    for our, their in zip(ours.run(None, planes), committed.run(None, planes), strict=True):
        assert our.shape == their.shape and np.isfinite(our).all()
