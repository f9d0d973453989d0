#include "cli/commands.h"

namespace madang::cli {

Command DevCommand();
Command ServeCommand();
Command InitCommand();
Command MigrateCommand();
Command TokenCommand();
Command CheckCommand();
Command PlayCommand();
Command AuditCommand();
Command HealthCommand();

std::vector<Command> AllCommands() {
  // In the order of `madang --help`.
  return {
      DevCommand(),      //
      ServeCommand(),    //
      InitCommand(),     //
      MigrateCommand(),  //
      TokenCommand(),    //
      CheckCommand(),    //
      PlayCommand(),     //
      AuditCommand(),    //
      HealthCommand(),   //
  };
}

}  // namespace madang::cli
