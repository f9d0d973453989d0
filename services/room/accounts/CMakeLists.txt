madang_library(room_accounts auth content inventory_proto limits postgres quest_proto room_loop OpenSSL::Crypto)
