#include "cli/commands.h"

namespace madang::cli {

Command DevCommand();
Command ServeCommand();
Command InitCommand();
Command MigrateCommand();
Command TokenCommand();
Command KeysCommand();
Command PlayerCommand();
Command SupportCommand();
Command CheckCommand();
Command ReloadCommand();
Command NodesCommand();
Command SchemaCommand();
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
      KeysCommand(),     //
      PlayerCommand(),   //
      SupportCommand(),  //
      CheckCommand(),    //
      ReloadCommand(),   //
      NodesCommand(),    //
      SchemaCommand(),   //
      PlayCommand(),     //
      AuditCommand(),    //
      HealthCommand(),   //
  };
}

}  // namespace madang::cli
