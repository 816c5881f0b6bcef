// Package doubt declares everything that can be said against an answer, and what each thing does to the verdict.
package doubt

import "slices"

// Code is one kind of warning, with its meaning. Only this package can make one, so none goes undeclared.
type Code struct {
	name      string
	scope     Scope
	effect    Effect
	settledBy Step
}

// Scope is what a warning is about.
type Scope int

// The scopes.
const (
	OfTable  Scope = iota // every setting
	OfKey                 // the settings of one key
	OfSearch              // only the claim that no key works
)

// Effect is what a warning does to a setting that would otherwise pass. One that fails still fails.
type Effect int

// The effects, the gravest first.
const (
	Withholds Effect = iota // there is no verdict
	Reserves                // it passes, but never with a plain tick
	Cautions                // it passes, but a key without one is preferred
	Informs                 // it is worth knowing, and changes nothing
)

// Step is what the user can say to settle a doubt. It settles only the doubts that name it.
type Step string

// The steps.
const (
	NoFlag     Step = "" // the source must be mended or measured again, as the message says
	Sized      Step = "--size or --table-size"
	RowsSized  Step = "--size, or weighing the query"
	AsEven     Step = "--no-weigh"
	SameAccess Step = "--same-access"
	NullsNamed Step = "--null"
	HeaderSet  Step = "--header-line or --no-header"
	FootSet    Step = "--last-line"
	KindNamed  Step = "--counts or --query"
)

var declared []Code

func declare(name string, scope Scope, effect Effect, settledBy Step) Code {
	code := Code{name: name, scope: scope, effect: effect, settledBy: settledBy}
	declared = append(declared, code)
	return code
}

// All lists every code.
func All() []Code { return slices.Clone(declared) }

func (c Code) String() string { return c.name }

// Scope is what the code is about.
func (c Code) Scope() Scope { return c.scope }

// Effect is what it does to a setting that would pass.
func (c Code) Effect() Effect { return c.effect }

// SettledBy is what lifts it.
func (c Code) SettledBy() Step { return c.settledBy }

// MarshalText writes the code's name.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.name), nil }

// UnmarshalText reads the code of a stored warning, which is always about its table. One that is not declared withholds.
func (c *Code) UnmarshalText(text []byte) error {
	*c = Code{name: string(text), scope: OfTable, effect: Withholds}
	for _, code := range declared {
		if code.name == c.name && code.scope == OfTable {
			*c = code
		}
	}
	return nil
}
