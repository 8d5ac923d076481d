{
  description = "Builds, checks, measures and compares cryptographic pairings";

  inputs.nixpkgs.url = "github:NixOS/nixpkgs/nixos-26.05";

  outputs =
    { self, nixpkgs }:
    let
      inherit (nixpkgs) lib;

      partsFor =
        system:
        let
          pkgs = nixpkgs.legacyPackages.${system};
          tools = import ./packaging/nix/tools.nix pkgs;
          library = import ./packaging/nix/library.nix pkgs self;
          pythonWith = others: pkgs.python3.withPackages (all: [ library ] ++ others all);
        in
        rec {
          package = pkgs.writeShellScriptBin "pairbench" ''
            export PATH=${lib.makeBinPath tools}:$PATH
            exec ${pythonWith (_: [ ])}/bin/pairbench "$@"
          '';

          app = {
            type = "app";
            program = "${package}/bin/pairbench";
          };

          shell = pkgs.mkShellNoCC {
            packages = tools ++ [
              (pythonWith (all: [
                all.hypothesis
                all.pytest
                all.pytest-xdist
              ]))
            ];
            # The clone's code goes before the installed copy.
            shellHook = ''export PYTHONPATH="$(git rev-parse --show-toplevel)/harness"'';
          };

          # `run` exits with 0 if a row is ok and none is wrong or failed.
          check = pkgs.runCommand "pairbench-check" { nativeBuildInputs = [ package ]; } ''
            export HOME=$TMPDIR PAIRBENCH_LOCK=$TMPDIR/lock
            for target in host qemu-m33; do
              pairbench run --curve bn254 --level tuned --target $target
            done
            touch $out
          '';
        };

      output =
        part:
        lib.genAttrs [ "aarch64-linux" "x86_64-linux" ] (system: {
          default = (partsFor system).${part};
        });
    in
    {
      packages = output "package";
      apps = output "app";
      devShells = output "shell";
      checks = output "check";
    };
}
