// Made by ./run describe from the core's table of units. Do not edit.

/** For each SI unit, those that it is shown in, from the smallest up. */
export const MULTIPLES: Readonly<Record<string, readonly string[]>> = {
  "m": ["µm","mm","m"],
  "m²": ["mm²","m²"],
  "m³": ["µL","mL","L","m³"],
  "kg": ["mg","g","kg"],
  "s": ["ms","s"],
  "m/s": ["mm/s","m/s"],
  "rad": ["°"],
  "N": ["µN","mN","N","kN"],
  "N/m": ["N/m","kN/m"],
  "Pa": ["Pa","kPa","MPa","GPa"],
  "Pa s/m³": ["Pa s/mL","kPa s/mL"],
  "N m": ["N mm","N m"],
  "J": ["µJ","mJ","J"],
  "J/m": ["µJ/m","mJ/m","J/m"],
  "W": ["µW","mW","W"],
  "W/m": ["µW/m","mW/m","W/m"],
  "T": ["mT","T"],
  "A/m": ["A/m","kA/m"],
};

/** In SI: those, and the others that the tools keep in a place or an angle. */
export const SIZES: Readonly<Record<string, number>> =
  {"µm":1e-06,"mm":0.001,"m":1,"mm²":1e-06,"m²":1,"µL":1e-09,"mL":1e-06,"L":0.001,"m³":1,"mg":1e-06,"g":0.001,"kg":1,"ms":0.001,"s":1,"mm/s":0.001,"m/s":1,"°":0.017453292519943295,"µN":1e-06,"mN":0.001,"N":1,"kN":1000,"N/m":1,"kN/m":1000,"Pa":1,"kPa":1000,"MPa":1000000,"GPa":1000000000,"Pa s/mL":1000000,"kPa s/mL":1000000000,"N mm":0.001,"N m":1,"µJ":1e-06,"mJ":0.001,"J":1,"µJ/m":1e-06,"mJ/m":0.001,"J/m":1,"µW":1e-06,"mW":0.001,"W":1,"µW/m":1e-06,"mW/m":0.001,"W/m":1,"mT":0.001,"T":1,"A/m":1,"kA/m":1000,"um":1e-06,"cm":0.01,"in":0.0254,"deg":0.017453292519943295,"rad":1,"%":0.01};
