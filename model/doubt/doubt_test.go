package doubt

import "testing"

func TestAStoredCodeKeepsItsMeaning(t *testing.T) {
	for _, code := range All() {
		var read Code
		if err := read.UnmarshalText([]byte(code.name)); err != nil || code.scope == OfTable && read != code {
			t.Errorf("%s is read as %+v (%v), so it is declared twice", code, read, err)
		}
	}
}

func TestAnUndeclaredCodeWithholds(t *testing.T) {
	var read Code
	if err := read.UnmarshalText([]byte("two_spellings")); err != nil || read.Effect() != Withholds || read.String() != "two_spellings" {
		t.Errorf("got %+v (%v)", read, err)
	}
}

func TestQuotedDataIsNotPassedOn(t *testing.T) {
	warnings := List{Warn(TotalDoubtful, "The line %s of %s is one of %s: %s.", Value("a"), Words("a name"), Count(2, "line"), Cited("bad cast of 7"))}
	if got, want := warnings[0].Message, `The line "a" of a name is one of 2 lines: bad cast of 7.`; got != want {
		t.Errorf("got %q", got)
	}
	if got, want := warnings.Unquoted()[0].Message, "The line (withheld) of a name is one of 2 lines: (withheld)."; got != want {
		t.Errorf("got %q", got)
	}
}
