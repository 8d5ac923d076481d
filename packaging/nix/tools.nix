# The programs that pairbench calls, under the names that its targets use.
pkgs:
let
  # Nix's compilers add hardening flags, which would be measured along with the code.
  compiler =
    name: platform: program: flags:
    pkgs.writeShellScriptBin name ''
      export NIX_HARDENING_ENABLE=
      exec ${platform.stdenv.cc}/bin/${platform.stdenv.cc.targetPrefix}${program} ${flags} "$@"
    '';

  native =
    name: program: compiler name pkgs program "-isystem ${pkgs.gmp.dev}/include -L${pkgs.gmp}/lib";

  # A Raspberry Pi's binaries are static.
  cross = name: platform: compiler name platform "gcc" "-L${platform.glibc.static}/lib";
in
[
  (native "cc" "gcc")
  (native "gcc" "gcc")
  (native "g++" "g++")
  (cross "aarch64-linux-gnu-gcc" pkgs.pkgsCross.aarch64-multiplatform)
  (cross "arm-linux-gnueabihf-gcc" pkgs.pkgsCross.armv7l-hf-multiplatform)
  pkgs.binutils
  pkgs.cargo
  pkgs.cmake
  pkgs.gcc-arm-embedded
  pkgs.git
  pkgs.gnumake
  pkgs.go
  pkgs.openocd
  pkgs.openssh
  pkgs.qemu
]
