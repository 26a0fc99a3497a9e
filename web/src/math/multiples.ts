// Made by ./run describe from the core's table of units. Do not edit.

/** For each SI unit, the size of each that it is shown in, from the smallest up. */
export const MULTIPLES: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  "m": {"µm":1e-06,"mm":0.001,"m":1},
  "m²": {"mm²":1e-06,"m²":1},
  "m³": {"µL":1e-09,"mL":1e-06,"L":0.001,"m³":1},
  "kg": {"mg":1e-06,"g":0.001,"kg":1},
  "s": {"ms":0.001,"s":1},
  "m/s": {"mm/s":0.001,"m/s":1},
  "rad": {"°":0.017453292519943295},
  "N": {"µN":1e-06,"mN":0.001,"N":1,"kN":1000},
  "N/m": {"N/m":1,"kN/m":1000},
  "Pa": {"Pa":1,"kPa":1000,"MPa":1000000,"GPa":1000000000},
  "N m": {"N mm":0.001,"N m":1},
  "T": {"mT":0.001,"T":1},
  "A/m": {"A/m":1,"kA/m":1000},
};
