// The sample game, and properties that are tried on its files.

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <json/json.h>
#include <unicode/unistr.h>

#include <random>

#include "libs/content/analysis/reachability.h"
#include "libs/content/parse/source.h"
#include "tests/content/folders.h"

namespace madang::content {
namespace {

using testing::IsEmpty;

Files SampleFiles() {
  Files files;
  for (const Source& source : SampleGame())
    files[source.path.filename()] = std::string(*source.bytes);
  return files;
}

TEST(SampleGame, IsCleanAndTheSameCompiledInAsInItsFolder) {
  const Loaded built_in = Load({});
  EXPECT_THAT(Messages(built_in), IsEmpty());
  EXPECT_EQ(Require(built_in)->version(),
            Require(Load({{test::SourceDir() / "content"}}))->version());
  EXPECT_EQ(Reachability(*built_in.content).order().size(), built_in.content->data().quests_size());
}

TEST(SampleGame, ChangesItsVersionWithAnyOneCell) {
  Files files = SampleFiles();
  files["Map_001.txt"].end()[-2] = '0';
  EXPECT_NE(Require(LoadFiles(files))->version(), Require(Load({}))->version());
}

// Writes the same JSON as another person or tool might.
class Respeller {
 public:
  explicit Respeller(uint32_t seed) : random_(seed) {}

  Files Respell(const Files& files) {
    Files respelled;
    for (auto [name, text] : files) {
      if (name.ends_with(".json")) {
        Json::Value root;
        std::istringstream(text) >> root;
        text = Write(root);
      }
      if (Flip()) absl::StrReplaceAll({{"\n", "\r\n"}}, &text);
      respelled[Recase(name)] = Encode(text);
    }
    return respelled;
  }

 private:
  bool Flip() { return random_() % 2 == 0; }

  std::string Recase(std::string text) {
    for (char& letter : text)
      letter = Flip() ? absl::ascii_toupper(letter) : absl::ascii_tolower(letter);
    return text;
  }

  // The sample's one client field reaches clients as written, so its case is part of its meaning.
  std::string RecaseKey(const std::string& key) { return key == "look" ? key : Recase(key); }

  std::string Gap() {
    return std::array{"", " ", "\n", "\t", "/* \"}, */", "// 메모 ]\n"}[random_() % 6];
  }

  std::string Write(const Json::Value& value) {
    if (value.isObject() || value.isArray()) {
      std::vector<std::string> parts;
      for (auto child = value.begin(); child != value.end(); ++child) {
        const std::string key =
            value.isObject() ? '"' + RecaseKey(child.name()) + '"' + Gap() + ':' : "";
        parts.push_back(Gap() + key + Gap() + Write(*child));
      }
      if (value.isObject()) std::ranges::shuffle(parts, random_);
      const std::string body =
          absl::StrJoin(parts, ",") + (!parts.empty() && Flip() ? "," : "") + Gap();
      return value.isObject() ? "{" + body + "}" : "[" + body + "]";
    }
    Json::StreamWriterBuilder builder;
    builder["emitUTF8"] = Flip();
    std::string text = Json::writeString(builder, value);
    if (value.type() == Json::intValue && Flip()) text += ".0";
    return !value.isString() && Flip() ? (Flip() ? "\" " : "\"") + text + '"' : text;
  }

  std::string Encode(const std::string& text) {
    const char* encoding = std::array{"", "UTF-8", "UTF-16LE", "UTF-16BE"}[random_() % 4];
    if (*encoding == '\0') return text;
    const icu::UnicodeString marked = icu::UnicodeString::fromUTF8("\uFEFF" + text);
    std::string bytes(marked.extract(0, marked.length(), nullptr, 0, encoding), '\0');
    marked.extract(0, marked.length(), bytes.data(), bytes.size(), encoding);
    return bytes;
  }

  std::mt19937 random_;
};

TEST(SampleGame, MeansTheSameHoweverItIsSpelled) {
  const std::string version = Require(Load({}))->version();
  for (uint32_t seed = 1; seed <= 40; ++seed) {
    const Loaded loaded = LoadFiles(Respeller(seed).Respell(SampleFiles()));
    ASSERT_THAT(Messages(loaded), IsEmpty()) << "seed " << seed;
    ASSERT_EQ(loaded.content->version(), version) << "seed " << seed;
  }
}

TEST(SampleGame, IsUnchangedByItselfAsAnOverlay) {
  Files files = SampleFiles();
  for (const auto& [name, bytes] : Respeller(1).Respell(SampleFiles()))
    files["overlay/" + name] = bytes;
  EXPECT_EQ(Require(LoadFiles(files))->version(), Require(Load({}))->version());
}

TEST(SampleGame, WhenDamagedGivesContentOrAnErrorOnALineOfAFile) {
  const std::vector<std::string> patches = {"",     "0",    "-1",         "null",  "[]",
                                            "{}",   "\"\"", "1e9",        "\"x\"", "[null]",
                                            "[{}]", "\xFF", "99999999999"};
  int refused = 0;
  for (uint32_t seed = 1; seed <= 600; ++seed) {
    std::mt19937 random(seed);
    Files files = SampleFiles();
    std::string& text = std::next(files.begin(), static_cast<int>(random() % files.size()))->second;
    // Most damage is to a value, so that it gets past the JSON parser.
    const size_t anywhere = random() % text.size();
    const size_t colon = text.find("\": ", anywhere);
    const size_t start = colon == std::string::npos ? anywhere : colon + 3;
    text.replace(start, text.find_first_of(",}\n", start) - start,
                 patches[random() % patches.size()]);

    const Loaded loaded = LoadFiles(files);
    ASSERT_EQ(loaded.content != nullptr, loaded.status().ok()) << "seed " << seed;
    refused += loaded.content == nullptr ? 1 : 0;
    for (const Diagnostic& each : loaded.diagnostics) {
      ASSERT_TRUE(files.contains(each.file)) << "seed " << seed << ": " << each.ToString();
      ASSERT_LE(each.line, 1 + std::ranges::count(files[each.file], '\n')) << "seed " << seed;
    }
  }
  EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace madang::content
