#include "services/room/transport/client_content.h"

#include <string>
#include <utility>

#include "libs/content/public_data.h"

namespace madang::room {
namespace {

v1::Walls WallsOf(const content::GameMap& map) {
  const content::Grid& grid = map.grid();
  v1::Walls walls;
  walls.set_map_id(map.id().value());
  walls.set_min_x(grid.min().x);
  walls.set_min_y(grid.min().y);
  walls.set_width(grid.width());
  walls.set_height(grid.height());
  std::string& bits = *walls.mutable_blocked();
  bits.resize((grid.size() + 7) / 8);
  for (size_t i = 0; i < grid.size(); ++i) {
    bits[i / 8] = static_cast<char>(bits[i / 8] | grid.blocked()[i] << (i % 8));
  }
  return walls;
}

}  // namespace

void ClientContent::Publish(const content::Content& content) {
  auto response = std::make_shared<v1::GetContentResponse>();
  response->set_version(content.version());
  *response->mutable_data() = content::PublicData(content.data());
  for (const content::GameMap& map : content.maps()) *response->add_walls() = WallsOf(map);
  for (int32_t level = 1; level <= content.max_level(); ++level) {
    response->add_level_exp(content.ExpFor(level));
  }
  prepared_.store(std::move(response));
}

void ClientContent::Answer(const v1::GetContentRequest& request,
                           v1::GetContentResponse& response) const {
  const auto prepared = prepared_.load();
  if (request.known_version() == prepared->version()) {
    response.set_version(prepared->version());
  } else {
    response = *prepared;
  }
}

}  // namespace madang::room
