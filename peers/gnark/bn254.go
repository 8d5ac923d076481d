//go:build bn254

package main

import (
	curve "github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
)

type (
	element  = fp.Element
	g1Affine = curve.G1Affine
	g2Affine = curve.G2Affine
	g1       = curve.G1Jac
	g2       = curve.G2Jac
	gt       = curve.GT
)

const integerBytes = fp.Bytes

var (
	pair       = curve.Pair
	millerLoop = curve.MillerLoop
	finalExp   = curve.FinalExponentiation
)
