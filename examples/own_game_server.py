#!/usr/bin/python3
"""A studio's own game server in miniature: it plays the sample game's first quest for one player.

docs/own-server.md says how to generate the stubs and run it.
"""

import argparse
import os
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import grpc  # type: ignore[import]
from google.rpc import status_pb2  # type: ignore[import]
from madang.inventory.v1 import inventory_service_pb2 as bags  # type: ignore[import]
from madang.inventory.v1 import inventory_service_pb2_grpc as bags_grpc
from madang.quest.v1 import quest_pb2  # type: ignore[import]
from madang.quest.v1 import quest_service_pb2 as quests
from madang.quest.v1 import quest_service_pb2_grpc as quests_grpc

GRANNY, MOLE_QUEST, MOLE = 1, 1, 1
TRIES = 10


class Refused(Exception):
    """Madang said no, and changed nothing."""


def authorization() -> list[tuple[str, str]]:
    return [("authorization", f"Bearer {os.environ['MADANG_TOKEN']}")]


def reason_of(error: grpc.RpcError) -> str:
    """The stable name of a refusal, such as QUEST_NOT_READY. Empty for a failure on the way."""
    info = status_pb2.ErrorInfo()
    trailer = dict(error.trailing_metadata()).get("grpc-status-details-bin", b"")
    for detail in status_pb2.Status.FromString(trailer).details:
        detail.Unpack(info)
    return str(info.reason)


def call(method: Callable[..., Any], request: Any) -> Any:
    """Repeats the same request while its outcome is unknown. Its request_id makes that safe."""
    for tried in range(TRIES):
        try:
            return method(request, metadata=authorization(), timeout=10)
        except grpc.RpcError as error:
            reason = reason_of(error)
            if reason not in ("", "UNAVAILABLE", "BUSY", "QUEST_CLAIMING"):
                raise Refused(f"{reason}: {error.details()}") from None
            time.sleep(0.1 * tried)
    raise TimeoutError("Madang did not answer, so the outcome is unknown")


def new_id() -> str:
    return str(uuid.uuid4())


def changes_of(quest_id: int, stream: Iterator[Any]) -> Iterator[Any]:
    """Shows and yields each state of one quest. A real server would push them to its client."""
    for news in stream:
        for quest in news.quests:
            if quest.quest_id == quest_id:
                state = quest_pb2.QuestState.Name(quest.state).removeprefix("QUEST_STATE_")
                print(f"{quest.title}: {state} {quest.goals[0].count}/{quest.goals[0].required}")
                yield quest


def play(player: str, service: Any, inventory: Any) -> None:
    # No position is passed: this server runs the world, and vouches that Granny is within reach.
    visit = {"player_id": player, "npc_id": GRANNY, "quest_id": MOLE_QUEST}
    call(service.AcceptQuest, quests.AcceptQuestRequest(**visit, request_id=new_id()))

    watched = iter([quests.WatchRequest(add_player_ids=[player])])
    stream = service.Watch(watched, metadata=authorization())
    changes = changes_of(MOLE_QUEST, stream)
    while next(changes).state != quest_pb2.QUEST_STATE_READY:
        kill = quests.KillEvent(monster_id=MOLE, count=1)
        event = quests.Event(player_id=player, request_id=new_id(), kill=kill)
        call(service.ReportEvents, quests.ReportEventsRequest(events=[event]))
    stream.cancel()

    paid = call(service.TurnInQuest, quests.TurnInQuestRequest(**visit, request_id=new_id()))
    print(f"paid {paid.reward.money} money and {paid.reward.exp} exp")
    bag = call(inventory.GetInventory, bags.GetInventoryRequest(player_id=player)).inventory
    print(f"{player} is level {bag.level}, with {bag.money} money")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    parser.add_argument("--quest", default="127.0.0.1:7401")
    parser.add_argument("--inventory", default="127.0.0.1:7402")
    options = parser.parse_args()
    if not os.environ.get("MADANG_TOKEN"):
        parser.error("set MADANG_TOKEN to what `madang token service` prints")
    try:
        play(
            options.player,
            quests_grpc.QuestServiceStub(grpc.insecure_channel(options.quest)),
            bags_grpc.InventoryServiceStub(grpc.insecure_channel(options.inventory)),
        )
    except (Refused, TimeoutError) as failure:
        raise SystemExit(str(failure)) from None


if __name__ == "__main__":
    main()
