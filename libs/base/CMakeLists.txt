madang_library(base
  refusal_proto absl::btree absl::flat_hash_map absl::flat_hash_set absl::hash absl::status
  absl::statusor absl::str_format absl::strings absl::synchronization absl::time PkgConfig::ICU)
