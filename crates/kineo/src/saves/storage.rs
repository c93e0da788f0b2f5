use super::SaveError;
use std::cell::RefCell;
use std::rc::Rc;

/// Where the bytes of saves are kept. Everything that a game loads or stores passes through here.
///
/// A key is a slot's name and an ending, such as `progress.save`, and is a valid file name.
pub trait Storage: 'static {
    /// What is under `key`, if anything.
    fn read(&mut self, key: &str) -> Result<Option<Vec<u8>>, SaveError>;

    /// Replaces what is under `key`. After an error or a crash, the old bytes or the new are there.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), SaveError>;

    /// Leaves nothing under `key`.
    fn remove(&mut self, key: &str) -> Result<(), SaveError>;
}

/// Storage that lasts as long as the process. A clone shares it, so a test can give it to a second run.
#[derive(Clone, Default)]
pub struct MemoryStorage(Rc<RefCell<Vec<Entry>>>);

type Entry = (String, Vec<u8>);

impl Storage for MemoryStorage {
    fn read(&mut self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.0.borrow().iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone()))
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.remove(key)?;
        self.0.borrow_mut().push((key.to_owned(), bytes.to_vec()));
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<(), SaveError> {
        self.0.borrow_mut().retain(|entry| entry.0 != key);
        Ok(())
    }
}
