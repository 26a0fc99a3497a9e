import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import pliant

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Two worker processes. Nothing brings back one that is killed."""
    folder = str(tmp_path_factory.mktemp("workers"))
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--nthreads=1"]
        command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen([*command, f"--local-directory={folder}"], stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            with distributed.Client(cluster) as client:
                client.wait_for_workers(2, timeout=120)
                yield client
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_scores_and_gradients_are_the_local_ones(client, beam):
    scenes = [*beam.sweep(T=[5, 10, 20]), pliant.Scene(beam, E=-1)]
    assert repr(pliant.score_batch(scenes, "tip.y", cluster=client)) == repr(pliant.score_batch(scenes, "tip.y"))
    there, here = (pliant.gradient_batch(scenes, "tip.y", cluster=where)[1]["gradient"] for where in (client, None))
    assert np.array_equal(there["fill"]["beam"], here["fill"]["beam"])
    assert pliant.run_batch([], cluster=client) == []


@pytest.mark.parametrize("method", ["cmaes", "genetic"])
def test_a_search_takes_the_local_path(client, beam, method):
    search = {"minimize": "(tip.y - 0.3 mm)^2", "method": method, "population": 8, "evaluations": 25}
    there, here = (pliant.optimize(beam, {"T": (0, 60), "E": (-2e5, 2e6)}, cluster=c, **search) for c in (client, None))
    assert there["variables"].tolist() == here["variables"].tolist()
    assert (there["value"], there["failures"]) == (here["value"], here["failures"])


def test_ctrl_c_cancels_what_has_not_begun(client, beam, ctrl_c):
    beam.set("duration", 10)
    done = []
    with ctrl_c(lambda: any(done)) as raised:
        pliant.run_batch([beam] * 200, cluster=client, chunk=1, progress=lambda count, _: done.append(count))
    assert 0 < raised.value.result.count(None) < 200


def test_a_killed_worker_loses_no_result(client, beam):
    beam.set("duration", 0.5)
    scenes = beam.sweep(T=np.linspace(1, 60, 96))
    victim = next(iter(client.run(os.getpid).values()))
    killed_at = []

    def kill_part_way(done, total):
        if done > 0 and not killed_at:
            os.kill(victim, signal.SIGKILL)
            killed_at.append(done)

    results = pliant.run_batch(scenes, cluster=client, chunk=3, progress=kill_part_way)
    assert killed_at[0] < len(scenes) and len(client.nthreads()) == 1
    assert results == pliant.run_batch(scenes)
    assert len({result["state_hash"] for result in results}) == len(scenes)
