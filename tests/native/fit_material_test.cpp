#include <array>
#include <cmath>
#include <functional>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

/// The Cauchy stress in Pa along the first of three stretches, with none along the third.
using RubberLaw = std::function<double(double, double, double)>;

double three_term_rubber(double a, double /*b*/, double c) {
  const auto term = [&](double modulus, double alpha) { return modulus * (std::pow(a, alpha) - std::pow(c, alpha)); };
  return term(630e3, 1.3) + term(1.2e3, 5) + term(-10e3, -2);
}

RubberLaw rubber_of_invariant(const std::function<double(double)>& modulus) {
  return [modulus](double a, double b, double c) { return modulus(a * a + b * b + c * c - 3) * (a * a - c * c); };
}

double nominal_stress(const RubberLaw& law, double a, double b) { return law(a, b, 1 / (a * b)) / a; }

class FitMaterial : public Program {
 protected:
  /// With stretches of λ and λ^power, in kPa.
  void write_curve(const std::string& name, const RubberLaw& law, double power, double furthest) {
    std::string text = "stretch,nominal stress (kPa)\n";
    for (int row = 0; row <= 20; ++row) {
      const double a = 1 + (furthest - 1) * row / 20;
      text += json(a).dump() + "," + json(nominal_stress(law, a, std::pow(a, power)) / 1e3).dump() + "\n";
    }
    write(name, text);
  }

  json fitted(Arguments arguments) {
    arguments.insert(arguments.begin(), {"fit-material", "--json"});
    const Outcome outcome = pliant(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.json();
  }

  static void expect_constants(const json& list, const std::vector<double>& expected) {
    ASSERT_EQ(list.size(), expected.size()) << list;
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(list[i].get<double>() / expected[i], 1, 1e-4) << list;
  }
};

TEST_F(FitMaterial, RecoversOgdensConstantsAndAStripOfThemPullsAsMeasured) {
  write_curve("u.csv", three_term_rubber, -0.5, 7);
  write_curve("s.csv", three_term_rubber, 0, 5);
  write_curve("b.csv", three_term_rubber, 1, 4);
  const json result =
      fitted({"--uniaxial", "u.csv", "--shear", "s.csv", "--biaxial", "b.csv", "-o", "rubber.json", "-o", "fit.svg"});
  expect_constants(result["material"]["moduli"], {-10e3, 630e3, 1.2e3});
  expect_constants(result["material"]["exponents"], {-2, 1.3, 5});
  EXPECT_LT(result["rms"], 1e-4);
  EXPECT_EQ(result["ranges"]["shear"],
            json::parse(R"({"data": [1, 5], "unstable": [null, null], "locked": [null, null]})"));
  EXPECT_THAT(read_file(folder_ / "fit.svg"), HasSubstr("equibiaxial"));

  json scene = json::parse(pliant({"examples", "tensile_test"}).out);
  scene["materials"]["ecoflex"] = json::parse(read_file(folder_ / "rubber.json"));
  write("strip.json", scene.dump());
  const double force = pliant({"run", "strip.json", "--json"}).json()["probes"]["force"][0];
  EXPECT_NEAR(force / 20e-6 / nominal_stress(three_term_rubber, 4, 0.5), 1, 0.03);  // its grips hold its ends wide
}

TEST_F(FitMaterial, TakesAGeneralBiaxialTable) {
  std::string text = "stretch_1;stretch_2;stress_1 (Pa);stress_2 (Pa)\n";
  for (const double a : {1.2, 1.6, 2.0, 3.0}) {
    for (const double b : {0.9, 1.0, 1.1, a}) {
      text += std::to_string(a) + ";" + std::to_string(b) + ";" +
              std::to_string(nominal_stress(three_term_rubber, a, b)) + ";" +
              std::to_string(nominal_stress(three_term_rubber, b, a)) + "\n";
    }
  }
  write("table.csv", text);
  const json result = fitted({"--biaxial", "table.csv"});
  expect_constants(result["material"]["exponents"], {-2, 1.3, 5});
  EXPECT_EQ(result["curves"][0]["measured"].size(), 32);
  EXPECT_EQ(result["ranges"]["equibiaxial"]["data"], json({1, 3}));
  EXPECT_EQ(result["ranges"]["uniaxial"]["data"], nullptr);
  expect_refusal({"fit-material", "--uniaxial", "table.csv"}, "table.csv\": it has two stretches");
}

TEST_F(FitMaterial, FindsWhereGentsRubberLocksUp) {
  write_curve("u.csv", rubber_of_invariant([](double e) { return 3e4 / (1 - e / 40); }), -0.5, 5);
  const json result = fitted({"--uniaxial", "u.csv", "--model", "gent"});
  expect_constants({result["material"]["shear_modulus"], result["material"]["Jm"]}, {3e4, 40});
  EXPECT_NEAR(result["ranges"]["equibiaxial"]["locked"][1], std::sqrt(43.0 / 2), 0.01);
  EXPECT_THAT(pliant({"fit-material", "--uniaxial", "u.csv", "--model", "gent"}).out,
              HasSubstr("In pure shear it has no data"));
}

TEST_F(FitMaterial, FindsWhereASofteningLawIsUnstable) {
  const RubberLaw law = rubber_of_invariant([](double e) { return 1e5 - 4e3 * e; });
  write_curve("u.csv", law, -0.5, 3);
  const json result = fitted({"--uniaxial", "u.csv", "--model", "yeoh"});
  expect_constants(result["material"]["C"], {5e4, -1e3});  // the third term would not help
  const double limit = result["ranges"]["shear"]["unstable"][1];
  const auto determinant = [&](double a) {
    const auto stresses = [&](double x, double y) {
      return std::array{law(x, y, 1 / (x * y)), law(y, x, 1 / (x * y))};
    };
    const std::array here = stresses(a, 1);
    const std::array longer = stresses(a * (1 + 1e-7), 1);
    const std::array wider = stresses(a, 1 + 1e-7);
    return (longer[0] - here[0]) * (wider[1] - here[1]) - (longer[1] - here[1]) * (wider[0] - here[0]);
  };
  EXPECT_GT(determinant(0.999 * limit), 0);
  EXPECT_LT(determinant(1.001 * limit), 0);
  EXPECT_NEAR(result["ranges"]["shear"]["unstable"][0], 1 / limit, 1e-9);
  EXPECT_EQ(result["warnings"].size(), 0);

  write_curve("u.csv", law, -0.5, 4.5);
  EXPECT_THAT(fitted({"--uniaxial", "u.csv", "--model", "yeoh"})["warnings"].dump(), HasSubstr("unstable within"));
}

TEST_F(FitMaterial, ReadsStrainsAndTrueStresses) {
  // A neo-Hookean rubber of μ = 100 kPa, at stretches of 0.5, 2 and 4.
  for (const char* table : {"Strain (%);Stress [MPa]\n-50;-0,35\n100;0,175\n;\n300;0,39375\n",
                            "true strain,true stress (kPa),t\n-0.693147,-175,0\n0.693147,350,1\n1.386294,1575,2\n",
                            "Test 7\nλ\tengineering_stress_kPa\n0.5\t-350\n2\t175\n3\t\n4\t393.75\n"}) {
    write("u.csv", table);
    EXPECT_NEAR(fitted({"--uniaxial", "u.csv", "--model", "neo_hookean"})["material"]["E"], 3e5, 3) << table;
    EXPECT_NEAR(fitted({"--uniaxial", "u.csv"})["shear_modulus"], 1e5, 3) << table;
  }
}

TEST_F(FitMaterial, NamesWhatIsWrongWithItsInput) {
  const auto expect_of = [&](const std::string& table, const std::string& text, Arguments more = {}) {
    write("u.csv", table);
    more.insert(more.begin(), {"fit-material", "--uniaxial", "u.csv"});
    expect_refusal(more, text);
  };
  const std::string sound = "stretch,stress (kPa)\n1.5,10\n2,18\n";
  expect_refusal({"fit-material"}, "there is no curve to fit");
  expect_of("stretch,force (N)\n2,1\n", "u.csv\": there is no column of stresses");
  expect_of("stretch,stress (mm)\n2,1\n", "is a unit of a length");
  expect_of("stretch,stress (kPa)\n0,0\n1,5\n", "row 2: the stretch is 0");
  expect_of("strain,stress (kPa)\n0,0\n100,5\n", "If these are per cents");
  expect_of("stretch,stress (kPa)\n0.9,5\n0.8,11\n", "negative below 1");
  expect_of(sound, "has 6 constants", {"--terms", "3"});
  expect_of(sound, R"(Did you mean "ogden"?)", {"--model", "odgen"});
  expect_of(sound, "a number of terms", {"--model", "gent", "--terms", "2"});
  write("kept.json", "{}");
  expect_of(sound, "Add --overwrite", {"-o", "kept.json"});
  write("u.csv", "stretch,stress\n1.5,0.1\n2,0.18\n");
  EXPECT_THAT(fitted({"--uniaxial", "u.csv"})["warnings"].dump(), HasSubstr("has no unit"));
}

}  // namespace
}  // namespace pliant::testing
