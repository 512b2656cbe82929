"""Carries sandtable's tasks to a Dask cluster, and their answers back.

This file is built into the executable, which runs it. Standard input has a line of JSON to say
what to deliver where, and then a line for each task. Each reply is a line of JSON, and one that
answers a task is followed by its bytes. What a task or an answer means is sandtable's affair;
which worker plays it is Dask's. A task is kept here until it is answered, so that it can be sent
again when Dask gives it up, when its worker cannot play, or when the scheduler restarts.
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
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any, NoReturn, cast

SECONDS_BETWEEN_POLLS = 2
# Dask tries a task again if its process is killed, as when its worker is stopped.
RETRIES = 3
# How often a task may be given up for the deaths of its workers, and how often the scheduler may
# be lost with no task answered in between.
MOST_SETBACKS = 3

# Whatever a library prints must not be taken for a reply.
REPLIES = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)


def reply(kind: str, payload: bytes = b"", **fields: object) -> None:
    REPLIES.write(json.dumps({kind: fields}).encode() + b"\n" + payload)
    REPLIES.flush()


class RunError(Exception):
    """Why the run cannot go on, and the cure."""

    def __init__(self, why: str, cure: str, is_bad_input: bool = False) -> None:
        self.fields = {"why": why, "cure": cure, "is_bad_input": is_bad_input}

    def tell(self) -> None:
        reply("Failed", b"", **self.fields)


try:
    from dask import config
    from dask.utils import parse_timedelta
    from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker
except ImportError as missing:
    RunError(
        f"{sys.executable} cannot load Dask ({missing})",
        f"install it with `{sys.executable} -m pip install distributed`, "
        "or set SANDTABLE_PYTHON to a Python that has it",
    ).tell()
    sys.exit(1)


def own_platform() -> str:
    return f"{platform.system()} on {platform.machine()}"


class Delivery(WorkerPlugin):
    """Dask gives it to every worker once, those that join later too."""

    def __init__(self, name: str, executable: Path, recipe: str) -> None:
        self.name = name
        self.program = "sandtable" + executable.suffix
        self.files = {self.program: executable.read_bytes(), "recipe.json": recipe.encode()}
        self.fault: str | None = None

    def setup(self, worker: Worker) -> None:
        folder = Path(worker.local_directory, self.name)
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            for name, contents in self.files.items():
                (folder / name).write_bytes(contents)
            (folder / self.program).chmod(0o700)
        # If it were raised, Dask would fail the whole delivery, or for a late worker only log it.
        except OSError as error:
            self.fault = str(error)

    def teardown(self, worker: Worker) -> None:
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


def play(delivery: str, program: str, wanted: str, task: str) -> bytes | tuple[str, str]:
    """Runs on a worker. It writes nothing, so it does no harm to play a task twice.

    A worker that cannot play returns its address and the reason.
    """
    worker = get_worker()
    if own_platform() != wanted:
        return worker.address, f"is {own_platform()}, and this sandtable is built for {wanted}"
    if fault := getattr(worker.plugins.get(delivery), "fault", "it never arrived"):
        return worker.address, f"could not be given sandtable: {fault}"
    folder = Path(worker.local_directory, delivery)
    command = [str(folder / program), "play-task", str(folder / "recipe.json")]
    try:
        ran = subprocess.run(command, input=task.encode(), capture_output=True, check=False)
    except OSError as error:
        return worker.address, f"could not start sandtable: {error}"
    if ran.returncode < 0:
        raise RuntimeError(f"signal {-ran.returncode} ended a task on {worker.address}")
    if ran.returncode != 0:
        said = ran.stderr.decode(errors="replace").strip() or f"exit status {ran.returncode}"
        return worker.address, f"failed to run sandtable: {said}"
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
            raise RunError(
                f"{who} has Python {theirs}, and {sys.executable} is Python {own}",
                f"set SANDTABLE_PYTHON to a Python {theirs} that has Dask",
            )


class WorkersChangedError(Exception):
    """Tasks that are on their way may be meant for the wrong workers."""


class Relay:
    """Holds every task until it is answered, through any number of connections."""

    def __init__(self, address: str, delivery: Delivery) -> None:
        self.address = address
        self.delivery = delivery
        self.unanswered: dict[int, str] = {}
        self.unsent: asyncio.Queue[int] = asyncio.Queue()
        # By address, why each worker that cannot play cannot.
        self.unfit: dict[str, str] = {}
        self.given_up: Counter[int] = Counter()
        self.losses_of_scheduler = 0
        self.is_waiting = False
        self.client: Client | None = None

    async def read_tasks(self) -> None:
        number = 0
        while task := await asyncio.to_thread(sys.stdin.readline):
            self.unanswered[number] = task
            self.unsent.put_nowait(number)
            number += 1

    async def run(self) -> NoReturn:
        self.client = await connect(self.address, "no scheduler answers there")
        while True:
            try:
                await check_pythons(self.client)
                await self.client.register_plugin(self.delivery)
                while True:
                    await self.serve(self.client)
            except OSError as error:
                self.losses_of_scheduler += 1
                if self.losses_of_scheduler >= MOST_SETBACKS:
                    raise RunError(
                        f"the scheduler keeps being lost ({error})", "see its log"
                    ) from None
            # A scheduler that comes back knows neither the tasks nor the delivery.
            lost, self.client = self.client, None
            await briefly(lost.close)
            self.client = await connect(self.address, "the scheduler was lost, and is not back")
            reply("Note", text=f"The scheduler at {self.address} is back, and play goes on.")

    async def serve(self, client: Client) -> None:
        """Sends all that is unanswered and all that follows, until the workers to use change."""

        async def send() -> NoReturn:
            while True:
                begin(self.answer(client, await self.unsent.get(), allowed))

        async def watch() -> NoReturn:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_POLLS)
                if await identify(client) != scheduler:
                    raise ConnectionError("it has restarted")
                if await self.poll_workers(client) != allowed:
                    raise WorkersChangedError

        def begin(work: Coroutine[Any, Any, None]) -> None:
            running.add(started := asyncio.create_task(work))
            started.add_done_callback(finish)

        def finish(done: asyncio.Task[None]) -> None:
            running.discard(done)
            error = ConnectionError("it dropped a task") if done.cancelled() else done.exception()
            if error is not None and not ended.done():
                ended.set_result(error)

        scheduler, allowed = await identify(client), await self.poll_workers(client)
        self.unsent = asyncio.Queue()
        for number in self.unanswered:
            self.unsent.put_nowait(number)
        running: set[asyncio.Task[None]] = set()
        ended: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        begin(watch())
        begin(send())
        try:
            error = await ended
        finally:
            for work in running:
                work.cancel()
        if not isinstance(error, WorkersChangedError):
            raise error

    async def poll_workers(self, client: Client) -> list[str] | None:
        """The workers that tasks must be kept to, if some cannot play."""
        threads: dict[str, int] = await client.nthreads()
        fit = sorted(threads.keys() - self.unfit.keys())
        if threads and not fit:
            cure = "use only workers that can run this build, or start from one of them"
            raise RunError(self.unfit[min(threads)], cure)
        if not fit and not self.is_waiting:
            reply("Note", text=f"Waiting for the scheduler at {self.address} to have a worker.")
        self.is_waiting = not fit
        reply("Threads", count=sum(threads[worker] for worker in fit))
        return fit if len(fit) < len(threads) else None

    async def answer(self, client: Client, number: int, allowed: list[str] | None) -> None:
        name, task = self.delivery.name, self.unanswered[number]
        given = (name, self.delivery.program, own_platform(), task)
        key = f"sandtable-{uuid.uuid4().hex}"
        future = client.submit(play, *given, key=key, retries=RETRIES, workers=allowed)
        try:
            played = await future
        except CancelledError as error:
            raise ConnectionError(str(error)) from None
        except KilledWorker as error:
            self.given_up[number] += 1
            if self.given_up[number] >= MOST_SETBACKS:
                raise
            last = error.last_worker.address
            reply("Note", text=f"Dask gave up a task when the worker at {last} died. Trying again.")
            self.unsent.put_nowait(number)
            return
        finally:
            future.release()
        if isinstance(played, bytes):
            del self.unanswered[number]
            self.losses_of_scheduler = 0
            reply("Played", played, task=number, length=len(played))
            return
        worker, why = played
        if worker not in self.unfit:
            self.unfit[worker] = f"the worker at {worker} {why}"
            reply("Note", text=f"warning: {self.unfit[worker]}; it is left out")
        raise WorkersChangedError

    async def leave(self) -> None:
        if client := self.client:
            await briefly(lambda: client.unregister_worker_plugin(self.delivery.name))
            await briefly(client.close)


async def identify(client: Client) -> str:
    """A scheduler that has been started again at the same address has another id."""
    if client.scheduler is None:
        raise ConnectionError("the connection is closed")
    return str((await client.scheduler.identity())["id"])


async def briefly(step: Callable[[], Awaitable[None]]) -> None:
    """For clearing up, which cannot be done if the scheduler is gone."""
    await asyncio.wait([asyncio.ensure_future(step())], timeout=5)


def patience() -> float:
    return float(parse_timedelta(config.get("distributed.comm.timeouts.connect")))


async def connect(address: str, otherwise: str) -> Client:
    try:
        client = Client(address, asynchronous=True, set_as_default=False, name="sandtable")
        # Dask's limit covers only the connection, not a port that takes it and then says nothing.
        await asyncio.wait_for(client, patience() + 1)
        return client
    except ValueError as error:
        why = f"that is not a scheduler's address ({error})"
        cure = "give the address that `dask scheduler` prints, like tcp://192.0.2.1:8786"
        raise RunError(why, cure, is_bad_input=True) from None
    except Exception as error:
        raise RunError(
            f"{otherwise} ({str(error) or 'timed out'})",
            "start one with `dask scheduler`, and give the address that it prints; "
            "for tls://, set the certificates in Dask's own settings",
        ) from None


async def drive(address: str, executable: str, recipe: str) -> None:
    """Until standard input ends, or the run cannot go on."""
    relay = Relay(address, Delivery(f"sandtable-{uuid.uuid4().hex}", Path(executable), recipe))
    jobs = [asyncio.create_task(relay.read_tasks()), asyncio.create_task(relay.run())]
    try:
        for done in (await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED))[0]:
            done.result()
    except RunError as error:
        error.tell()
    except KilledWorker as error:
        RunError(
            f"workers keep dying as they play one task, the last at {error.last_worker.address}",
            "see their logs; they may be short of memory",
        ).tell()
    except Exception as error:
        cure = "see the logs of the scheduler and the workers"
        RunError(f"{type(error).__name__}: {error}", cure).tell()
    finally:
        for job in jobs:
            job.cancel()
        await relay.leave()


def main() -> NoReturn:
    # These may reach this process too, but it has to clear up when sandtable has stopped.
    for stop in signal.Signals:
        if stop.name in ("SIGINT", "SIGTERM", "SIGHUP"):
            signal.signal(stop, signal.SIG_IGN)
    try:
        asyncio.new_event_loop().run_until_complete(drive(**json.loads(sys.stdin.readline())))
    finally:
        # A thread may still be waiting for input, which would hold up an ordinary exit.
        os._exit(0)


main()
