madang_test(faults_test
  bot
  content_loader
  PkgConfig::JSONCPP
  inventory_grpc
  migrations
  quest_grpc
  rpc
  test_stack
)
add_dependencies(faults_test madang)
