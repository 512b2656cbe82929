"""Carries sandtable's tasks to a Dask cluster, and their answers back.

This file is built into the executable, which runs it. Standard input has a line of JSON to say
what to deliver where, and then a line for each task. Each reply is a line of JSON, and one that
answers a task is followed by its bytes. What a task or an answer means is sandtable's affair;
which worker plays it, and what happens if that worker dies, is Dask's.
"""

from __future__ import annotations

import asyncio
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import uuid
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, NoReturn, cast

SECONDS_BETWEEN_ROLL_CALLS = 2
# Dask tries a task again if its process is killed, as when its worker is stopped.
RETRIES = 3

# Whatever a library prints must not be taken for a reply.
REPLIES = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)


def reply(kind: str, payload: bytes = b"", **fields: object) -> None:
    REPLIES.write(json.dumps({kind: fields}).encode() + b"\n" + payload)
    REPLIES.flush()


def fail(why: str, cure: str, is_bad_input: bool = False) -> NoReturn:
    reply("Failed", why=why, cure=cure, is_bad_input=is_bad_input)
    raise SystemExit(1)


try:
    from dask import config
    from dask.utils import parse_timedelta
    from distributed import Client, Worker, WorkerPlugin, get_worker
except ImportError as missing:
    fail(
        f"{sys.executable} cannot load Dask ({missing})",
        f"install it with `{sys.executable} -m pip install distributed`, "
        "or set SANDTABLE_PYTHON to a Python that has it",
    )


def own_platform() -> str:
    return f"{platform.system()} on {platform.machine()}"


def check_platform(wanted: str, dask_worker: Worker) -> None:
    if own_platform() != wanted:
        raise ChildProcessError(
            f"the worker at {dask_worker.address} is {own_platform()}, "
            f"and this sandtable is built for {wanted}"
        )


class Delivery(WorkerPlugin):
    """Dask gives it to every worker once, those that join later too."""

    def __init__(self, name: str, executable: Path, recipe: str) -> None:
        self.name = name
        self.program = "sandtable" + executable.suffix
        self.files = {self.program: executable.read_bytes(), "recipe.json": recipe.encode()}

    def setup(self, worker: Worker) -> None:
        folder = Path(worker.local_directory, self.name)
        folder.mkdir(mode=0o700, exist_ok=True)
        for name, contents in self.files.items():
            (folder / name).write_bytes(contents)
        (folder / self.program).chmod(0o700)

    def teardown(self, worker: Worker) -> None:
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


def play(delivery: str, program: str, wanted: str, task: str) -> bytes:
    """Runs on a worker. It writes nothing, so it does no harm to play a task twice."""
    worker = get_worker()
    check_platform(wanted, worker)
    folder = Path(worker.local_directory, delivery)
    command = [str(folder / program), "play-task", str(folder / "recipe.json")]
    try:
        ran = subprocess.run(command, input=task.encode(), capture_output=True, check=False)
    except OSError as error:
        why = f"the worker at {worker.address} could not start sandtable: {error}"
        raise ChildProcessError(why) from None
    if ran.returncode < 0:
        raise InterruptedError(f"signal {-ran.returncode} ended a task on {worker.address}")
    if ran.returncode != 0:
        said = ran.stderr.decode(errors="replace").strip() or f"exit status {ran.returncode}"
        raise ChildProcessError(f"sandtable failed on the worker at {worker.address}: {said}")
    return ran.stdout


async def check_pythons(client: Client) -> None:
    """Functions travel as byte code, which only the same version of Python can run."""
    versions = await cast(Awaitable[Any], client.get_versions())
    everyone = {"the scheduler": versions["scheduler"]}
    everyone |= {f"the worker at {at}": found for at, found in versions["workers"].items()}
    own = "{}.{}".format(*sys.version_info)
    for who, found in everyone.items():
        theirs = ".".join(found["host"]["python"].split(".")[:2])
        if theirs != own:
            fail(
                f"{who} has Python {theirs}, and {sys.executable} is Python {own}",
                f"set SANDTABLE_PYTHON to a Python {theirs} that has Dask",
            )


async def call_the_roll(client: Client) -> NoReturn:
    while True:
        reply("Threads", count=sum((await client.nthreads()).values()))
        await asyncio.sleep(SECONDS_BETWEEN_ROLL_CALLS)


async def relay(client: Client, delivery: Delivery) -> None:
    """Until standard input ends, or anything goes wrong."""

    async def answer(number: int, task: str) -> None:
        given = (delivery.name, delivery.program, own_platform(), task)
        played = await client.submit(play, *given, key=f"{delivery.name}-{number}", retries=RETRIES)
        reply("Played", played, task=number, length=len(played))

    async def read_tasks() -> None:
        number = 0
        while task := await asyncio.to_thread(sys.stdin.readline):
            begin(answer(number, task))
            number += 1
        ended.set_result(None)

    def begin(work: Coroutine[Any, Any, None]) -> None:
        running.add(started := asyncio.create_task(work))
        started.add_done_callback(finish)

    def finish(done: asyncio.Task[None]) -> None:
        running.discard(done)
        error = (
            ConnectionError("its tasks were cancelled") if done.cancelled() else done.exception()
        )
        if error is not None and not ended.done():
            ended.set_exception(error)

    running: set[asyncio.Task[None]] = set()
    ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    begin(call_the_roll(client))
    begin(read_tasks())
    await ended


def patience() -> float:
    return float(parse_timedelta(config.get("distributed.comm.timeouts.connect")))


async def connect(address: str) -> Client:
    try:
        client = Client(address, asynchronous=True, set_as_default=False, name="sandtable")
        # Dask's limit covers only the connection, not a port that takes it and then says nothing.
        await asyncio.wait_for(client, patience() + 1)
        return client
    except ValueError as error:
        cure = "give the address that `dask scheduler` prints, like tcp://192.0.2.1:8786"
        fail(f"that is not a scheduler's address ({error})", cure, is_bad_input=True)
    except Exception as error:
        fail(
            f"no scheduler answers there ({str(error) or 'timed out'})",
            "start one with `dask scheduler`, and give the address that it prints; "
            "for tls://, set the certificates in Dask's own settings",
        )


async def drive(address: str, executable: str, recipe: str) -> None:
    client = await connect(address)
    delivery = Delivery(f"sandtable-{uuid.uuid4().hex}", Path(executable), recipe)
    try:
        await check_pythons(client)
        await client.run(check_platform, own_platform())
        await client.register_plugin(delivery)
        await relay(client, delivery)
    except ChildProcessError as error:
        fail(str(error), "use only workers that can run this build, or start from one of them")
    except Exception as error:
        fail(f"{type(error).__name__}: {error}", "see the logs of the scheduler and the workers")
    finally:
        await leave(client, delivery)


async def leave(client: Client, delivery: Delivery) -> None:
    """The scheduler may be gone, and then there is nothing to clear up."""
    steps: list[Callable[[], Awaitable[None]]]
    steps = [lambda: client.unregister_worker_plugin(delivery.name), client.close]
    for step in steps:
        await asyncio.wait([asyncio.ensure_future(step())], timeout=5)


def main() -> NoReturn:
    # These may reach this process too, but it has to clear up when sandtable has stopped.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    try:
        asyncio.new_event_loop().run_until_complete(drive(**json.loads(sys.stdin.readline())))
    finally:
        # A thread may still be waiting for input, which would hold up an ordinary exit.
        os._exit(0)


main()
