#include "tests/stack/http.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <vector>

namespace madang::test {

std::string HttpAnswer::Outcome() const {
  return status == 200 ? "200" : absl::StrCat(status, " ", Text("reason"));
}

std::string HttpAnswer::Text(const std::string& name) const {
  const std::string key = absl::StrCat("\"", name, "\":\"");
  const size_t found = body.find(key);
  if (found == std::string::npos) return "";
  const size_t start = found + key.size();
  return body.substr(start, body.find('"', start) - start);
}

HttpClient::HttpClient(std::string address)
    : address_(std::move(address)), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(address_, ':');
  const addrinfo hints{.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(parts.first.c_str(), parts.second.c_str(), &hints, &found) != 0) {
    throw std::runtime_error("cannot resolve " + address_);
  }
  const int connected = connect(socket_.get(), found->ai_addr, found->ai_addrlen);
  freeaddrinfo(found);
  if (connected != 0) throw std::runtime_error("cannot connect to " + address_);
  const timeval patience{.tv_sec = 60};
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
}

std::string HttpClient::Request(const std::string& verb, const std::string& path,
                                const Headers& headers, const std::string& body) const {
  std::string bytes = absl::StrCat(verb, " ", path, " HTTP/1.1\r\nHost: ", address_, "\r\n");
  for (const auto& [name, value] : headers) absl::StrAppend(&bytes, name, ": ", value, "\r\n");
  return absl::StrCat(bytes, "Content-Length: ", body.size(), "\r\n\r\n", body);
}

void HttpClient::Send(const std::string& bytes) {
  if (send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
    throw std::runtime_error("the server did not take the request");
  }
}

HttpAnswer HttpClient::Receive() {
  size_t end = 0;
  while ((end = received_.find("\r\n\r\n")) == std::string::npos) ReceiveMore();
  const std::vector<std::string> lines = absl::StrSplit(received_.substr(0, end), "\r\n");
  received_.erase(0, end + 4);
  HttpAnswer answer{.status = std::stoi(lines[0].substr(lines[0].find(' ')))};
  for (size_t index = 1; index < lines.size(); ++index) {
    const std::pair<std::string, std::string> field =
        absl::StrSplit(lines[index], absl::MaxSplits(": ", 1));
    answer.headers[absl::AsciiStrToLower(field.first)] = field.second;
  }
  const auto length = answer.headers.find("content-length");
  const size_t size = length == answer.headers.end() ? 0 : std::stoul(length->second);
  while (received_.size() < size) ReceiveMore();
  answer.body = received_.substr(0, size);
  received_.erase(0, size);
  return answer;
}

HttpAnswer HttpClient::Call(const std::string& method, const std::string& token,
                            const std::string& json, Headers headers) {
  if (!token.empty()) headers["Authorization"] = "Bearer " + token;
  Send(Request("POST", "/v1/" + method, headers, json));
  return Receive();
}

std::string HttpClient::ReceiveRest() {
  while (TryReceive()) {
  }
  return std::exchange(received_, "");
}

bool HttpClient::TryReceive() {
  std::array<char, 65536> bytes{};
  const ssize_t count = recv(socket_.get(), bytes.data(), bytes.size(), 0);
  if (count < 0 && errno == EAGAIN) throw std::runtime_error("the server is silent");
  if (count > 0) received_.append(bytes.data(), static_cast<size_t>(count));
  return count > 0;
}

void HttpClient::ReceiveMore() {
  if (!TryReceive()) throw std::runtime_error("the connection ended before the answer did");
}

}  // namespace madang::test
