# pairbench as a Python package, with the dependencies that pyproject.toml names.
pkgs: source:
let
  inherit (pkgs.python3.pkgs) buildPythonPackage;
  readToml = path: builtins.fromTOML (builtins.readFile path);
  inherit (readToml ../../pyproject.toml) build-system project;

  fromWheel =
    pname: wheel:
    let
      file = wheel.${pkgs.stdenv.hostPlatform.system};
    in
    buildPythonPackage {
      inherit pname;
      inherit (wheel) version;
      format = "wheel";
      src = pkgs.fetchPypi {
        pname = builtins.replaceStrings [ "-" ] [ "_" ] pname;
        inherit (wheel) version;
        inherit (file) python platform sha256;
        format = "wheel";
        dist = file.python;
        abi = "abi3";
      };
      nativeBuildInputs = [ pkgs.autoPatchelfHook ];
      buildInputs = [ pkgs.stdenv.cc.cc.lib ];
      dontStrip = true; # stripping breaks the libraries that a wheel bundles
      pythonImportsCheck = [ wheel.module ];
    };

  available = pkgs.python3.pkgs // builtins.mapAttrs fromWheel (readToml ./wheels.toml);
  nameOf = requirement: builtins.head (builtins.match "([a-z0-9-]+).*" requirement);
  packagesFor = map (requirement: available.${nameOf requirement});
  extras = project.optional-dependencies;
in
buildPythonPackage {
  pname = project.name;
  inherit (project) version;
  src = source;
  pyproject = true;
  build-system = packagesFor build-system.requires;
  dependencies = packagesFor (project.dependencies ++ extras.farm ++ extras.sim);
  pythonImportsCheck = [ "pairbench.cli.main" ];
}
