# Compiled messages have lost their comments, so a description that keeps them is compiled in too.
set(proto_root ${PROJECT_SOURCE_DIR}/proto)
file(GLOB protos CONFIGURE_DEPENDS ${proto_root}/madang/content/v1/*.proto)
set(stem ${PROJECT_BINARY_DIR}/generated/content/commented)
add_custom_command(
  OUTPUT ${stem}.inc
  COMMAND protobuf::protoc -I ${proto_root} --include_source_info --descriptor_set_out=${stem}.set
          ${protos}
  COMMAND od -An -v -tx1 ${stem}.set | sed "s/ /\\\\x/g; s/.*/\"&\"/" > ${stem}.inc
  DEPENDS ${protos}
  VERBATIM)

madang_library(fields content_loader)
target_sources(fields PRIVATE ${stem}.inc)
