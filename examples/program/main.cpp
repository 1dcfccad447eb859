#include <rigmyride/rigmyride.hpp>

#include <iostream>

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const rigmyride::Rig rig = rigmyride::rigFile(arguments[1], arguments[2]);
    for (const rigmyride::Wheel& wheel : rig.wheels)
        std::cout << wheel.node << ' ' << wheel.radius << '\n';
}
