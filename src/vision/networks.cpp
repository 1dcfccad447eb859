#include "vision/networks.hpp"

#include "host/platform.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride {

const NetworkModule& networkModule() {
    static const NetworkModule* const loaded = [] {
        std::string failure;
        void* symbol = loadModuleSymbol("rigmyride-networks", "rigmyrideNetworks", failure);
        if (symbol == nullptr)
            throw Error(ErrorKind::Usage,
                        "the vision module can't be loaded; build with RIGMYRIDE_VISION=ON (" + failure +
                            ")");
        return static_cast<const NetworkModule*>(symbol);
    }();
    return *loaded;
}

} // namespace rigmyride
