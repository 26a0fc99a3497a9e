// Tables, sweeps and results, without the program around them.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "pliant/error.hpp"
#include "study/result_csv.hpp"

namespace pliant::study {
namespace {

using namespace std::string_literals;
using tables::read_table;
using tables::Table;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

Scene block_scene() {
  return Scene::parse(R"({
    "pliant": 2,
    "parameters": {"P": {"value": "18 kPa", "unit": "kPa", "label": "Air pressure"}, "wall_mu": 0.5, "a": 1, "A": 2,
                   "ab": 1, "AB": 2},
    "bodies": [{"name": "block", "pixels": {"grid": [4, 4], "size": [1, 1], "center": [0, 0]}}],
    "probes": [{"name": "status", "type": "angle", "body": "block"}, {"name": "at", "type": "position", "body": "block"}]
  })");
}

class Study : public ::testing::Test {
 protected:
  Table table(const std::string& bytes) {
    warnings_.clear();
    return read_table(bytes, parameters_, warnings_);
  }
  std::vector<double> first_column(const std::string& bytes) { return table(bytes).parameters.at(0).values; }
  Sweep sweep(const std::string& text) { return read_sweep(text, parameters_, warnings_); }
  Plan plan(Table rows, std::vector<Sweep> sweeps) {
    return {{{"block", block_scene(), "", parameters_}}, std::move(rows), std::move(sweeps)};
  }

  const std::vector<Parameter> parameters_ = parameters_of(block_scene());
  std::vector<std::string> warnings_;
};

std::string in_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(big_endian ? unit >> 8 : unit), static_cast<char>(big_endian ? unit : unit >> 8)};
  }
  return bytes;
}

TEST_F(Study, ATableReadsTheSameHoweverItWasSaved) {
  const std::u16string_view wide = u"\ufeffname\tP\twall_mu\r\nné\t12500\t0.25\r\nb\t9000\t1\r\n";
  for (const std::string& bytes : {
           "name,P,wall_mu\nné,12500,0.25\nb,9000,1\n"s,
           "name,P,wall_mu\rné,12500,0.25\rb,9000,1"s,
           "\xef\xbb\xbfname;P;wall_mu\r\nné;12500;0,25\r\nb;9000;1\r\n"s,
           "sep=;\nname;P;wall_mu\nné;12.500,0;0,25\nb;9.000;1\n"s,
           "name\tP\twall_mu\nn\xe9\t12 500\t,25\nb\t9\xa0"
           "000\t1\n"s,
           in_utf16(wide, false),
           in_utf16(wide, true),
           in_utf16(wide.substr(1), false),
           "\"name\",\"P\",\"wall_mu\"\n\"né\",\"12,5 kPa\",\"0,25\"\n\"b\", \"9e3\" ,\"1\"\n"s,
           "\"Soft\" walls, P\n\n,,\nname,P,wall_mu,,\n,,\nné,1.25E+04,25%,,\n\nb,9kPa,1\n,,\n"s,
           "P\nname, p , Wall Mu\n né , 12.5 kPa , 0.25 \nb,0.009 MPa,+1\n"s,
           ",name,P (kPa),WALL-MU [-]\n,né,12.5,0.25\n,b,9000 Pa,1.\n"s,
           "name,P / kPa,wall_mu\nné,12.5,0.25\nname,P / kPa,wall_mu\nb,9,2 * 0.5\n"s,
           "name,P_kPa,wall_mu\nné,12.5,0.25\nb,9,1\n"s,
           "name,P （kPa）,wall_mu\nné,12.5,0.25\nb,9,1\n"s,
           "name,Ｐ\u3000【㎪】,wall＿mu\nné,１２．５,２５％\nb,９０００\u3000Ｐａ,١\n"s,
           "name,P (in kPa),wall_mu\u200e\nné,12.5,0.25\nb,9,1\n"s,
           "NAME,P (KPA),WALL_MU\nné,12.5,0.25\nb,0.009 Mpa,1\n"s,
           "```\n| name | P_kpa | wall_mu |\n|---|--:|---|\n| né | 12.5 | 0.25 |\n| b | 9 | 1 |\n```\n"s,
           "name,P: kPa,wall_mu {-}\nné,12.5,0.25\nb,9,1\n"s,
       }) {
    SCOPED_TRACE(bytes);
    const Table read = table(bytes);
    ASSERT_EQ(read.parameters.size(), 2U);
    EXPECT_EQ(read.parameters[0].name, "P");
    EXPECT_THAT(read.parameters[0].values, ElementsAre(12500, 9000));
    EXPECT_EQ(read.parameters[1].name, "wall_mu");
    EXPECT_THAT(read.parameters[1].values, ElementsAre(0.25, 1));
    ASSERT_EQ(read.labels.size(), 1U);
    EXPECT_THAT(read.labels[0].cells, ElementsAre(::testing::Pair(0, "né"), ::testing::Pair(1, "b")));
    EXPECT_THAT(warnings_, ElementsAre(HasSubstr("kept as a label")));
  }
}

TEST_F(Study, AShortTableKeepsItsOneSpecialCharacter) {
  const std::pair<std::string, std::string> signs[] = {{"\xb5", "µ"}, {"\xb0", "°"}, {"\xe9", "é"}, {"\x80", "€"}};
  for (const auto& [windows, utf8] : signs) {
    for (const std::string& sign : {windows, utf8}) EXPECT_EQ(table("a,n\n5," + sign + "\n").labels.at(0)[0], utf8);
  }
  EXPECT_THAT(table("n,a\n1/4\" tube,1\n3/8\" tube,2\n").labels.at(0).cells,
              ElementsAre(::testing::Pair(0, "1/4\" tube"), ::testing::Pair(1, "3/8\" tube")));
}

TEST_F(Study, TheRestOfATableSettlesAPointOrAComma) {
  EXPECT_THAT(first_column("a\n1.234\n"), ElementsAre(1.234));
  EXPECT_THAT(first_column("a\n1,234\n0,5\n"), ElementsAre(1.234, 0.5));
  EXPECT_THAT(first_column("a;A\n1.234;0.5\n"), ElementsAre(1.234));
  EXPECT_THAT(first_column("a,A\n\"1,234\",\"1,000,000\"\n"), ElementsAre(1234));
  EXPECT_THAT(first_column("a\n1,234E+03\n−0,125\n1'000\n90°\n"),
              ElementsAre(1234, -0.125, 1000, std::numbers::pi / 2));
  EXPECT_THAT(first_column("name,a\nA,1\nP,2\n"), ElementsAre(1, 2)) << "labels that look like a header";
}

TEST_F(Study, AnAmbiguousTableIsRefusedWithItsPlace) {
  const std::pair<std::string, std::string> cases[] = {
      {"a;A\n\n2;1,234\n", R"(row 3, column B ("A"): "1,234" is ambiguous)"},
      {"a;A\n1.234;2\n", R"(row 2, column A ("a"): "1.234" is ambiguous)"},
      {"a\tA\n1.234\t0,5\n", "Write 1.2340 or 1234."},
      {"a,A\n0.5,\"1,234\"\n", "is ambiguous"},
      {"a,A\n1,5,2\n", R"(row 2, column C: "2" is under no heading)"},
      {"a,A\n1,\n", R"(row 2, column B ("A"): the cell is empty)"},
      {"a,A\n1,2\n#N/A,2\n", R"(row 3, column A ("a"): "#N/A" is not a number)"},
      {"a\n1/2\n", "is not a number"},
      {"a\n2024-01-05\n", "is not a number"},
      {"a\n1.2.2024\n", "is not a number"},
      {"a\n(5)\n", "is not a number"},
      {"a\n1 2\n", "is not a number"},
      {"a\n1e999\n", "not a finite number"},
      {"P\n5 mm\n", R"(a length (m), but "P" is a pressure (Pa))"},
      {"P\n5 mPa\n", R"(unknown unit "mPa")"},
      {"P (torr)\n5\n", R"x(row 1, column A ("P (torr)"): this has the unknown unit)x"},
      {"P,p\n1,2\n", R"(row 1, column B ("p"): column A sets "P" already)"},
      {"Ab\n1\n", R"(could be "ab" or "AB")"},
      {"n,a\n\"x,1\ny,2\n", "row 2, column A (\"n\"): the quote"},
      {"n,a\n\"x,1\n\"y\",2\n", "row 2, column A (\"n\"): the quote"},
      {"wal_mu\n1\n", R"(Did you mean "wall_mu"?)"},
      {"n,a\nx,1\ny,2\nTotal,3\n", "row 4, column A (\"n\"): \"Total\" looks like a sum"},
      {"P\nkPa\n5\n", "a unit goes in the heading"},
      {"1,2\n3,4\n", "no column is headed by a parameter"},
      {"a,A\n", "no row under the header"},
      {" \n", "empty"},
      {"PK\x03\x04", "Save its sheet as CSV"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { table(mistake.first); }, ThrowsMessage<InputError>(HasSubstr(mistake.second))) << mistake.first;
  }
}

TEST_F(Study, AColumnThatIsMeantAsAParameterIsNoLabel) {
  for (const std::string heading :
       {"P/torr", "P_in", "P_min", "P (kPa", "P*", "$P$", "inlet P", "P_max (kPa)", "Inlet (P)", "\u0420 (kPa)",
        "Air pressure (kPa)", "pressure", "wall_nu", "wall_um", "wall μ", "Wall mu, dry"}) {
    const std::string meant = heading.find("all") == heading.npos ? "P" : "wall_mu";
    const std::string column = "\"" + heading + "\"";
    EXPECT_THAT(
        [&] { table("ab," + column + "\n1,2\n"); },
        ThrowsMessage<InputError>(AllOf(HasSubstr("row 1, column B"), HasSubstr("meant for \"" + meant + "\""))))
        << heading;
    EXPECT_EQ(table("ab,\"" + heading + " label\"\n1,2\n").labels.size(), 1U) << heading;
    EXPECT_EQ(table("ab," + column + "\n1,high\n").labels.size(), 1U) << heading;
    EXPECT_EQ(table(meant + "," + column + "\n1,2\n").labels.size(), 1U) << heading;
  }
  EXPECT_EQ(table("ab,No.,id,run,seed,tip (mm),Preis\n1,2,3,4,5,6,7\n").labels.size(), 6U);
}

TEST_F(Study, AnOrdinaryLabelMayShareAWordWithAParameter) {
  const std::vector<Parameter> parameters = {{"a"},
                                             {"load"},
                                             {"T"},
                                             {.name = "mu", .label = "Ground friction"},
                                             {.name = "k", .label = "Stiffness of the lower layer, relative"}};
  const auto read = [&](const std::string& heading) {
    return read_table("a," + heading + "\n1,2\n", parameters, warnings_);
  };
  for (const char* heading : {"Load case", "load_id", "Load no.", "Load #", "Lead", "t_end", "Ground", "Layer"}) {
    EXPECT_EQ(read(heading).labels.at(0).name, heading);
  }
  for (const char* heading : {"Load new", "laod", "lod", "Loads", "T_end", "Stiffness", "Friction"}) {
    EXPECT_THAT([&] { read(heading); }, ThrowsMessage<InputError>(HasSubstr("meant for"))) << heading;
  }
}

TEST_F(Study, WhatIsProbablyNotMeantGivesAWarning) {
  table("a,wall_nu,pressure\n1,low,high\n");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr(R"(Did you mean "wall_mu"?)"), HasSubstr(R"(Did you mean "P"?)")));
  EXPECT_THAT(first_column("P\n5\n12\n"), ElementsAre(5, 12));
  EXPECT_THAT(warnings_, ElementsAre(AllOf(HasSubstr("row 3"), HasSubstr("Did you mean 12 kPa?"))));
  table("wall_mu,0.3\n\na,A\n1,2\n");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("row 1 is above the header")));
}

TEST_F(Study, AParametersUnitIsKnownHoweverItIsTyped) {
  const auto unit_of = [](const std::string& written) {
    return parameters_of(
               Scene::parse(R"({"pliant": 2, "parameters": {"E": {"value": 0, "unit": ")" + written +
                            R"("}}, "bodies": [{"name": "b", "pixels": {"grid": [4, 4], "size": [1, 1]}}]})"))[0]
        .unit;
  };
  for (const char* written : {"MPa", "MPA", "mpa", "MPa.", "ＭＰａ", "㎫"})
    EXPECT_EQ(unit_of(written), "MPa") << written;
  EXPECT_EQ(unit_of("N/M"), "N/m");
  EXPECT_EQ(unit_of("N m"), "N m");
  EXPECT_EQ(unit_of("\u039cM"), "\u00b5m");
  for (const char* written : {"mPa", "Mm", "（倍）"}) EXPECT_THROW(unit_of(written), InputError) << written;
}

TEST_F(Study, ASweepGivesTheNumbersThatOneWouldType) {
  const Sweep tenths = sweep("a=-0.1:0.7:9");
  for (int i = 0; i < 9; ++i) EXPECT_EQ(tenths[i], (i - 1) / 10.0);
  EXPECT_DOUBLE_EQ(sweep("a=0:1:4")[1], 1.0 / 3);
  EXPECT_EQ(sweep(" P = 18 kPa : 0 : 4")[1], 12000);
  EXPECT_EQ(sweep("a=0:max(1, 2)*pi:3")[1], std::numbers::pi);
  EXPECT_THAT(warnings_, IsEmpty());
  sweep("P=5:18kPa:3");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("Did you mean 5 kPa?")));
  for (const char* text :
       {"a", "a=0:1", "a=0:1:0", "a=0:1:0.1", "a=0:t:2", "a=0:1/0:2", "a=0,5:1:2", "P=0:1mm:2", "Q=0:1:2"}) {
    EXPECT_THROW(sweep(text), InputError) << text;
  }
}

TEST_F(Study, AGridIsNumberedWithItsLastSweepFastestAndIsNeverStored) {
  const Plan grid = plan(table("P\n1kPa\n2kPa\n"), {sweep("a=0:1999:2000"), sweep("A=0:1999:2000")});
  EXPECT_EQ(grid.size(), 8'000'000);
  EXPECT_THAT(grid.values_of(4'000'000 + 3 * 2000 + 7), ElementsAre(2000, 0.5, 3, 7, 1, 2));
  EXPECT_THAT(
      [&] {
        plan({}, {sweep("a=0:1:1e10"), sweep("A=0:1:1e10")});
      },
      ThrowsMessage<InputError>(HasSubstr("the limit is 10,000,000")));
}

TEST_F(Study, TextStaysTextInASpreadsheet) {
  for (const std::string text :
       {"=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t1", "-inf", "007", "12e3", "1234567890123456"}) {
    EXPECT_EQ(core::text_cell(text), "'" + text);
  }
  for (const std::string text : {"", "soft", "a=b", "-2.5", "0", "120", "12e3456789012345"})
    EXPECT_EQ(core::text_cell(text), text);
  EXPECT_EQ(core::join_record({"a;=1", "\"b\"", "c\n", "d"}), "\"a;=1\",\"\"\"b\"\"\",\"c\n\",d");
}

TEST_F(Study, ResultsCutAtAnyByteKeepEachWholeRowToTheLastBit) {
  const Plan three = plan(table("a,P (kPa),index\n1,1,\"x,\n\"\"é\"\"\"\n2,1,=1\n3,1,\n"), {});
  const Results results = {{0, {"ok", three.values_of(0), {0.1 + 0.2, -5e-324, 1e300}, 7, 1, "0123456789012345"}},
                           {1, {"invalid: \"a\",\nb", three.values_of(1)}},
                           {2, {"failed: no", three.values_of(2), {1.0 / 3, -0.0, 1e15}, 3, 0, "00ff00ff00ff00ff"}}};
  const ResultCsv csv(three);
  std::string text = csv.header();
  EXPECT_EQ(text,
            "\xef\xbb\xbfindex,scene,index_label,P,wall_mu,a,A,ab,AB,status_probe,at.x,at.y,steps,unconverged_steps,"
            "state_hash,status,checksum\n");
  std::vector<std::size_t> ends;  // without the line break
  for (const int design : {2, 0, 1}) ends.push_back((text += csv.row(design, results.at(design))).size() - 1);

  for (std::size_t length = 0; length <= text.size(); ++length) {
    Results read;
    const std::size_t whole = csv.read(text.substr(0, length), read);
    const std::size_t rows = std::upper_bound(ends.begin(), ends.end(), length) - ends.begin();
    ASSERT_EQ(read.size(), rows) << length;
    if (rows > 0) {
      EXPECT_EQ(whole, std::min(length, ends[rows - 1] + 1));
    }
    for (const auto& [design, result] : read) {
      EXPECT_EQ(result.probes, results.at(design).probes);
      EXPECT_EQ(result.state_hash, results.at(design).state_hash);
      EXPECT_EQ(csv.row(design, result), csv.row(design, results.at(design)));
    }
  }
}

TEST_F(Study, AStrayQuoteIsNotTakenForATornRow) {
  const Plan two = plan({}, {sweep("a=1:2:2")});
  const ResultCsv csv(two);
  const std::string text =
      csv.header() + '"' + csv.row(0, {"invalid: a", two.values_of(0)}) + csv.row(1, {"invalid: b", two.values_of(1)});
  Results read;
  EXPECT_THAT([&] { csv.read(text, read); }, ThrowsMessage<InputError>(HasSubstr("row 2 has been changed")));
}

}  // namespace
}  // namespace pliant::study
