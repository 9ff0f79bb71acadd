//! A number of any of the three numeric types.

use super::arith::Arith;
use super::double::Double;
use super::kind::Kind;
use super::single::Single;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i16),
    Single(Single),
    Double(Double),
}

impl Number {
    pub fn kind(self) -> Kind {
        match self {
            Number::Integer(_) => Kind::Integer,
            Number::Single(_) => Kind::Single,
            Number::Double(_) => Kind::Double,
        }
    }

    #[inline]
    pub fn to_single(self) -> Arith<Single> {
        match self {
            Number::Integer(integer) => Ok(Single::from_small(integer.into())),
            Number::Single(single) => Ok(single),
            Number::Double(double) => double.to_single(),
        }
    }

    #[inline]
    pub fn to_double(self) -> Double {
        match self {
            Number::Integer(integer) => Double::from_i32(integer.into()),
            Number::Single(single) => single.into(),
            Number::Double(double) => double,
        }
    }

    /// CINT's rounding. The caller checks the range.
    #[inline]
    pub fn round(self) -> i32 {
        match self {
            Number::Integer(integer) => integer.into(),
            Number::Single(single) => single.round(),
            Number::Double(double) => double.round(),
        }
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Integer(integer) => integer.into(),
            Number::Single(single) => single.to_f64(),
            Number::Double(double) => double.to_f64(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::value::parse_number;

    #[test]
    fn an_exponent_appears_only_when_the_digits_do_not_fit() {
        for (literal, text) in [
            ("0!", " 0"),
            ("-0#", " 0"),
            ("-.5", "-.5"),
            ("1E6", " 1000000"),
            ("1E7", " 1E+07"),
            ("1E-7", " .0000001"),
            ("1.5E-7", " 1.5E-07"),
            (".0123456", " .0123456"),
            (".01234567", " 1.234567E-02"),
            ("1.701411E38", " 1.701411E+38"),
            ("2.938736E-39", " 2.938736E-39"),
            ("1D15", " 1000000000000000"),
            ("1D16", " 1D+16"),
            ("1D-16", " .0000000000000001"),
            (".99999999999999999", " 1"),
        ] {
            assert_eq!(
                parse_number(literal.as_bytes()).0.unwrap().to_string(),
                text
            );
        }
    }

    #[test]
    fn printing_has_rounding_errors_of_its_own() {
        let single = Single::ONE.over(Single::from_small(3)).unwrap();
        let double = Double::ONE.over(Double::from_i32(3)).unwrap();
        assert_eq!(Number::Single(single).to_string(), " .3333334");
        assert_eq!(Number::Double(double).to_string(), " .3333333333333333");
    }

    #[test]
    fn only_the_bytes_show_the_sign_of_zero() {
        assert_eq!((-Single::ZERO).to_bytes(), [0, 0, 0x80, 0]);
        assert_eq!((-Double::ZERO).to_bytes(), [0, 0, 0, 0, 0, 0, 0x80, 0]);
        assert_eq!((-Double::ZERO, (-Single::ZERO).sign()), (Double::ZERO, 0));
        assert_eq!(Single::ZERO.times(-Single::ONE).unwrap().to_bytes(), [0; 4]);
    }

    #[test]
    fn division_by_zero_goes_on_with_the_largest_number() {
        assert_eq!(
            (-Single::ONE).over(Single::ZERO).unwrap_err().value,
            -Single::MAX
        );
        assert_eq!(
            Double::ZERO.over(Double::ZERO).unwrap_err().value,
            Double::MAX
        );
    }
}
