version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  # Its names are gRPC's.
  ignore:
    - grpc/health
  ignore_only:
    # The package's name is Google's.
    PACKAGE_VERSION_SUFFIX:
      - google/rpc
