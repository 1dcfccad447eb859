#include "garage/garage.hpp"

namespace rigmyride::garage {

std::span<const Model> models() {
    static constexpr auto all = std::to_array<Model>({{"pickup", pickup},
                                                      {"truck", truck},
                                                      {"bicycle", bicycle},
                                                      {"tricycle", tricycle},
                                                      {"rover", rover},
                                                      {"carriage", carriage},
                                                      {"steamroller", steamroller},
                                                      {"wagon", wagon},
                                                      {"robot", robot},
                                                      {"tank", tank},
                                                      {"jalopy", jalopy}});
    return all;
}

} // namespace rigmyride::garage
