// chaos_referee GAME BOTS FIRST_PORT FIRST_PORT, with a service token in SERVICE_TOKEN.
//
// Plays until its input ends. Each line there is a question from `run`, which makes the faults, and
// gets one line in answer: "ok" and the figures, or "failed" and the cause.

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <cstdlib>
#include <iostream>
#include <string>

#include "libs/base/check.h"
#include "libs/content/loader/load.h"
#include "tests/containers/chaos/referee.h"

namespace madang::test {
namespace {

absl::StatusOr<std::string> Answer(Referee& referee, const std::string& question) {
  if (question == "spread") return referee.CheckSpread();
  if (question == "begin") return referee.Begin();
  if (question == "ticking") return referee.CheckTicking();
  if (question == "resumed") return referee.CheckResumed();
  if (question == "kept") return referee.CheckKept();
  if (question == "uninterrupted") return referee.CheckUninterrupted();
  if (question == "summary") return referee.Summary();
  CHECK(question == "forgive");
  referee.ForgiveUnpaidKills();
  return "";
}

int Number(const char* text) {
  int number = 0;
  CHECK(absl::SimpleAtoi(text, &number));
  return number;
}

void Main(int argc, char** argv) {
  const char* token = std::getenv("SERVICE_TOKEN");
  CHECK(argc == 5 && token != nullptr);
  const content::Loaded game = content::Load({.folders = {argv[1]}});
  CHECK(game.content != nullptr);
  crowd::Crowd crowd(game.content, {Number(argv[3]), Number(argv[4])}, Number(argv[2]));
  Referee referee(crowd, Number(argv[3]), token);
  for (std::string question; std::getline(std::cin, question);) {
    const absl::StatusOr<std::string> answer = Answer(referee, question);
    std::cout << (answer.ok()
                      ? "ok " + *answer
                      : "failed " + absl::StrReplaceAll(answer.status().message(), {{"\n", " "}}))
              << std::endl;
  }
}

}  // namespace
}  // namespace madang::test

int main(int argc, char** argv) { madang::test::Main(argc, argv); }
