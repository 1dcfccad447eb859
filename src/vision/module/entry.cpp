#include "vision/module/loaders.hpp"

#include <ATen/Parallel.h>

extern "C" C10_EXPORT const rigmyride::NetworkModule rigmyrideNetworks{
    rigmyride::loadOwlVit, rigmyride::loadSam, at::set_num_threads};
