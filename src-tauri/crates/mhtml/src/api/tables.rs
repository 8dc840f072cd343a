//! An archive's tables as rows of values.

use super::archive::Archive;
use super::options::{ConvertOptions, OutputFormat};
use crate::document::DataTable;
use crate::write::workbook;
use crate::{Result, Warning};

impl Archive {
    /// Each sheet and each table of data, with the warnings.
    ///
    /// `has_header` says whether a table starts with the names of its columns. Without it, the header
    /// is the rows that the page marks as such, or else a first row that alone is bold or that stands
    /// above a column of numbers.
    ///
    /// ```
    /// use mhtml::document::Value;
    ///
    /// let page = "<html><table><tr><th>Animal<th>Count<tr><td>Newt<td>4<tr><td>Frog<td>9</table>";
    /// let (tables, _) = mhtml::Archive::from_bytes(page)?.tables(None, &Default::default())?;
    /// assert_eq!(tables[0].columns, ["Animal", "Count"]);
    /// assert_eq!(tables[0].rows[1], [Value::Text("Frog".into()), Value::Number(9.0)]);
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn tables(
        &self,
        has_header: Option<bool>,
        options: &ConvertOptions,
    ) -> Result<(Vec<DataTable>, Vec<Warning>)> {
        let mut writer = workbook::Writer::default();
        let outcome = self.read(OutputFormat::Text, options, &mut |block| {
            writer.block(block);
            Ok(())
        })?;
        let tables =
            writer.into_tables(has_header, &self.site.contents.limits, &options.progress)?;
        Ok((tables, outcome.with(self.warnings()).warnings))
    }
}
