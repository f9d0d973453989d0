// One plain HTTP/1.1 connection, whose bytes the test chooses. Failures throw.

#pragma once

#include <map>
#include <string>

#include "libs/process/descriptor.h"

namespace madang::test {

using Headers = std::map<std::string, std::string>;

struct HttpAnswer {
  // The status, and the reason of a refusal in JSON: "200" or "401 TOKEN_MISSING".
  std::string Outcome() const;
  // The first JSON member of this name, at any depth, whose value is text. Empty if there is none.
  std::string Text(const std::string& name) const;

  int status = 0;
  Headers headers;  // Under names in lower case.
  std::string body;
};

class HttpClient {
 public:
  // "127.0.0.1:7403"
  explicit HttpClient(std::string address);

  // A whole request, with its Host and Content-Length.
  std::string Request(const std::string& verb, const std::string& path, const Headers& headers = {},
                      const std::string& body = "") const;
  void Send(const std::string& bytes);
  HttpAnswer Receive();
  // Every byte until the server ends the connection.
  std::string ReceiveRest();

  // Calls "madang.quest.v1.QuestService/ListQuests" through the gateway. An empty token sends none.
  HttpAnswer Call(const std::string& method, const std::string& token, const std::string& json,
                  Headers headers = {});

 private:
  bool TryReceive();
  void ReceiveMore();

  std::string address_;
  process::Descriptor socket_;
  std::string received_;
};

}  // namespace madang::test
