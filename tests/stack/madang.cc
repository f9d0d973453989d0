#include "tests/stack/madang.h"

#include <absl/strings/match.h>
#include <openssl/crypto.h>

#include "tests/stack/must.h"
#include "tests/support/files.h"
#include "tests/support/wait.h"

namespace madang::test {

std::filesystem::path MadangProgram() { return BinaryDir() / "bin/madang"; }

process::Command MadangCommand(const std::vector<std::string>& arguments) {
  process::Command command{.arguments = arguments, .capture = true};
  command.arguments.insert(command.arguments.begin(), MadangProgram());
  return command;
}

process::Finished RunMadang(const std::vector<std::string>& arguments) {
  return Must(process::Run(MadangCommand(arguments)));
}

std::unique_ptr<process::Child> StartUntilReady(const process::Command& command) {
  auto dev = Must(process::Child::Start(command));
  const auto is_ready = [&] { return absl::StrContains("\n" + dev->out(), "\nready"); };
  if (!Eventually([&] { return is_ready() || !dev->Running(); }, absl::Minutes(3)) || !is_ready()) {
    throw std::runtime_error("madang dev did not become ready:\n" + dev->out() + dev->err());
  }
  return dev;
}

std::unique_ptr<local::Stack> StartStack(local::StackOptions options) {
  // Otherwise OpenSSL could clean up at exit while a static stack's thread still uses it.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  options.program = MadangProgram();
  return Must(local::Stack::Start(std::move(options)));
}

}  // namespace madang::test
