# Messages and gRPC stubs are separate targets, so that rules and the simulation never link gRPC.

set(generated ${PROJECT_BINARY_DIR}/generated)

# Runs protoc on the files that match `pattern` and compiles what it writes into `target`.
function(generate target pattern suffix protoc_flags)
  file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${pattern})
  set(outputs)
  foreach(proto IN LISTS protos)
    string(REGEX REPLACE "\\.proto$" ${suffix} stem ${generated}/${proto})
    get_filename_component(folder ${stem} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    # Only a descriptor set has the fields' JSON names, which reflection must give to grpcurl.
    add_custom_command(
      OUTPUT ${stem}.cc ${stem}.h
      COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --include_imports
              --descriptor_set_out=${stem}.set ${proto}
      COMMAND protobuf::protoc --descriptor_set_in=${stem}.set ${protoc_flags} ${proto}
      DEPENDS ${proto}
      VERBATIM)
    list(APPEND outputs ${stem}.cc ${stem}.h)
  endforeach()
  add_library(${target} STATIC ${outputs})
  target_precompile_headers(${target} REUSE_FROM source_pch)
  target_compile_options(${target} PRIVATE -w)
endfunction()

# madang_messages(package [dependency...]) makes <package>_proto.
function(madang_messages package)
  generate(${package}_proto madang/${package}/v1/*.proto .pb --cpp_out=${generated})
  target_link_libraries(${package}_proto PUBLIC protobuf::libprotobuf ${ARGN})
endfunction()

# madang_stubs(package) makes <package>_grpc from the package's *_service.proto.
function(madang_stubs package)
  generate(${package}_grpc madang/${package}/v1/*_service.proto .grpc.pb
    "--grpc_out=${generated};--plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN}")
  target_link_libraries(${package}_grpc PUBLIC ${package}_proto PkgConfig::GRPC)
endfunction()

generate(google_rpc_proto google/rpc/*.proto .pb --cpp_out=${generated})
target_link_libraries(google_rpc_proto PUBLIC protobuf::libprotobuf)

generate(health_proto grpc/health/v1/*.proto .pb --cpp_out=${generated})
target_link_libraries(health_proto PUBLIC protobuf::libprotobuf)
generate(health_grpc grpc/health/v1/*.proto .grpc.pb
  "--grpc_out=${generated};--plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN}")
target_link_libraries(health_grpc PUBLIC health_proto PkgConfig::GRPC)

madang_messages(refusal)
madang_messages(content)
madang_messages(inventory)
madang_stubs(inventory)
madang_messages(quest)
madang_stubs(quest)
madang_messages(room content_proto inventory_proto quest_proto)
madang_stubs(room)
madang_messages(overview room_proto)
madang_stubs(overview)
madang_messages(support)
madang_stubs(support)
madang_messages(operations)
madang_stubs(operations)
