//! Integers modulo the group's order.

use pyo3::exceptions::PyZeroDivisionError;
use pyo3::types::PyInt;
use zeroize::Zeroizing;

use super::Scalar;
use super::prelude::*;
use crate::errors::{refuse_pickle, wrong_type};

/// A `Scalar`, or an `int` modulo the order.
pub struct Operand(pub Zeroizing<scheme::Scalar>);

impl FromPyObject<'_, '_> for Operand {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(scalar) = object.cast::<Scalar>() {
            return Ok(Self(scalar.get().0.clone()));
        }
        if !object.is_instance_of::<PyInt>() {
            return Err(wrong_type(&format!("a {MODULE}.Scalar or an int"), &object));
        }
        let len = object.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
        let magnitude = object.abs()?.call_method1("to_bytes", (len, "little"))?;
        let magnitude = scheme::Scalar::reduce(&Bytes::new(&magnitude)?);
        Ok(Self(Zeroizing::new(if object.lt(0)? { -magnitude } else { magnitude })))
    }
}

impl From<scheme::Scalar> for Scalar {
    fn from(scalar: scheme::Scalar) -> Self {
        Self(Zeroizing::new(scalar))
    }
}

fn inverse(scalar: &scheme::Scalar) -> PyResult<scheme::Scalar> {
    scalar.invert().into_option().ok_or_else(|| PyZeroDivisionError::new_err("zero has no inverse"))
}

#[pymethods]
impl Scalar {
    #[new]
    fn new(value: Operand) -> Self {
        Self(value.0)
    }

    /// A uniform scalar, from the system's random source.
    #[staticmethod]
    fn random() -> PyResult<Self> {
        let mut bytes = Zeroizing::new([0; 64]);
        getrandom::fill(&mut *bytes).map_err(|_| raise(curtsig::Error::Randomness))?;
        Ok(scheme::Scalar::reduce(&*bytes).into())
    }

    /// Decodes 32 little-endian bytes. Raises ValueError unless they are below ORDER.
    #[staticmethod]
    fn from_bytes(data: Bytes<'_>) -> PyResult<Self> {
        decode::<scheme::Scalar>("a scalar", &data).map(Self::from)
    }

    /// A little-endian integer of any length, modulo ORDER.
    #[staticmethod]
    fn reduce(data: Bytes<'_>) -> Self {
        data.read(scheme::Scalar::reduce).into()
    }

    /// Hashes a message to a scalar.
    #[staticmethod]
    fn hash(message: Bytes<'_>) -> Self {
        message.read(scheme::Scalar::hash).into()
    }

    /// The integer below ORDER, in 32 little-endian bytes.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// 1 / self. Raises ZeroDivisionError for zero.
    fn invert(&self) -> PyResult<Self> {
        inverse(&self.0).map(Self::from)
    }

    fn __add__(&self, other: Operand) -> Self {
        (*self.0 + *other.0).into()
    }

    fn __radd__(&self, other: Operand) -> Self {
        self.__add__(other)
    }

    fn __sub__(&self, other: Operand) -> Self {
        (*self.0 - *other.0).into()
    }

    fn __rsub__(&self, other: Operand) -> Self {
        (*other.0 - *self.0).into()
    }

    fn __mul__(&self, other: Operand) -> Self {
        (*self.0 * *other.0).into()
    }

    fn __rmul__(&self, other: Operand) -> Self {
        self.__mul__(other)
    }

    fn __truediv__(&self, other: Operand) -> PyResult<Self> {
        Ok((*self.0 * inverse(&other.0)?).into())
    }

    fn __rtruediv__(&self, other: Operand) -> PyResult<Self> {
        Ok((*other.0 * inverse(&self.0)?).into())
    }

    fn __neg__(&self) -> Self {
        (-*self.0).into()
    }

    fn __eq__(&self, other: Operand) -> bool {
        *self.0 == *other.0
    }

    fn __bool__(&self) -> bool {
        *self.0 != scheme::Scalar::ZERO
    }

    pub fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.get_type::<PyInt>().call_method1("from_bytes", (self.to_bytes(), "little"))
    }

    fn __repr__(&self) -> String {
        format!("<{MODULE}.Scalar>")
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle()
    }
}
